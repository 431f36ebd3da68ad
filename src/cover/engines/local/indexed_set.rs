//! A set of small numbers that adds, removes and picks a member in constant time.

const ABSENT: u32 = u32::MAX;

pub(super) struct IndexedSet {
    members: Vec<u32>,
    /// The place of each number in `members`.
    places: Vec<u32>,
}

impl IndexedSet {
    /// An empty set for the numbers below `end`.
    pub fn new(end: usize) -> Self {
        Self { members: Vec::new(), places: vec![ABSENT; end] }
    }

    pub fn members(&self) -> &[u32] {
        &self.members
    }

    pub fn contains(&self, number: u32) -> bool {
        self.places[number as usize] != ABSENT
    }

    pub fn set(&mut self, number: u32, is_member: bool) {
        if is_member == self.contains(number) {
            return;
        }
        if is_member {
            self.places[number as usize] = self.members.len() as u32;
            self.members.push(number);
            return;
        }
        let place = std::mem::replace(&mut self.places[number as usize], ABSENT);
        self.members.swap_remove(place as usize);
        if let Some(&moved) = self.members.get(place as usize) {
            self.places[moved as usize] = place;
        }
    }
}
