//! Which variable to guess next: the one that took part in the most recent conflicts.

/// What a conflict counts for, as a part of the next one. Large Sudoku and packings take longer
/// with the customary 0.95.
const DECAY: f64 = 0.99;
/// Activities are scaled down at this height, well before they overflow.
const HIGHEST: f64 = 1e100;
const ABSENT: u32 = u32::MAX;

/// A heap of variables by activity, which holds at least those that have no value.
pub(super) struct Order {
    activities: Vec<f64>,
    increment: f64,
    heap: Vec<u32>,
    places: Vec<u32>,
}

impl Order {
    pub fn new(variables: usize) -> Self {
        let all: Vec<u32> = (0..variables as u32).collect();
        Self { activities: vec![0.0; variables], increment: 1.0, heap: all.clone(), places: all }
    }

    #[inline]
    pub fn bump(&mut self, variable: usize) {
        self.activities[variable] += self.increment;
        if self.places[variable] != ABSENT {
            self.lift(variable as u32, self.places[variable] as usize);
        }
    }

    /// Ends a conflict.
    pub fn decay(&mut self) {
        self.increment /= DECAY;
        if self.increment > HIGHEST {
            self.activities.iter_mut().for_each(|activity| *activity /= HIGHEST);
            self.increment /= HIGHEST;
        }
    }

    #[inline]
    pub fn insert(&mut self, variable: usize) {
        if self.places[variable] == ABSENT {
            self.heap.push(variable as u32);
            self.lift(variable as u32, self.heap.len() - 1);
        }
    }

    pub fn pop(&mut self) -> Option<usize> {
        let top = *self.heap.first()?;
        let last = self.heap.pop()?;
        self.places[top as usize] = ABSENT;
        if last != top {
            self.sink(last);
        }
        Some(top as usize)
    }

    fn activity(&self, variable: u32) -> f64 {
        self.activities[variable as usize]
    }

    fn put(&mut self, variable: u32, place: usize) {
        self.heap[place] = variable;
        self.places[variable as usize] = place as u32;
    }

    fn lift(&mut self, variable: u32, mut place: usize) {
        let own = self.activity(variable);
        while place > 0 && self.activity(self.heap[(place - 1) / 2]) < own {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(variable, place);
    }

    /// Fills the hole at the top.
    fn sink(&mut self, variable: u32) {
        let own = self.activity(variable);
        let mut place = 0;
        while let Some(&left) = self.heap.get(2 * place + 1) {
            let right = *self.heap.get(2 * place + 2).unwrap_or(&left);
            let child = 2 * place + 1 + usize::from(self.activity(right) > self.activity(left));
            if self.activity(self.heap[child]) <= own {
                break;
            }
            self.put(self.heap[child], place);
            place = child;
        }
        self.put(variable, place);
    }
}
