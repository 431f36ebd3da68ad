//! Sets of numbers that can be joined.

pub(crate) struct DisjointSets {
    parents: Vec<u32>,
    /// Of the sets, at their roots.
    sizes: Vec<u32>,
}

impl DisjointSets {
    /// Each number below `count` in a set of its own.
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
        let mut roots = [self.root(one), self.root(other)].map(|root| root as usize);
        if self.sizes[roots[0]] < self.sizes[roots[1]] {
            roots.reverse();
        }
        if roots[0] != roots[1] {
            self.parents[roots[1]] = roots[0] as u32;
            self.sizes[roots[0]] += self.sizes[roots[1]];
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
