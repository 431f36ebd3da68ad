//! Sets of numbers that can be joined.

pub(crate) struct DisjointSets {
    parents: Vec<u32>,
    /// At the root of each set, the set's size.
    sizes: Vec<u32>,
}

impl DisjointSets {
    /// Puts each number below `count` in a separate set.
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect(), sizes: vec![1; count] }
    }

    /// The member that stands for the set of this one.
    pub fn root(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let above = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = above;
            member = above;
        }
        member
    }

    pub fn join(&mut self, one: u32, other: u32) {
        let mut larger = self.root(one) as usize;
        let mut smaller = self.root(other) as usize;
        if self.sizes[larger] < self.sizes[smaller] {
            std::mem::swap(&mut larger, &mut smaller);
        }
        if larger != smaller {
            self.parents[smaller] = larger as u32;
            self.sizes[larger] += self.sizes[smaller];
        }
    }

    pub fn are_joined(&mut self, one: u32, other: u32) -> bool {
        self.root(one) == self.root(other)
    }

    pub fn size(&mut self, member: u32) -> u32 {
        let root = self.root(member);
        self.sizes[root as usize]
    }
}
