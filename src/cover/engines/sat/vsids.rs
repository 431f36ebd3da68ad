//! The VSIDS heuristic: the next decision is on the variable that was most active in recent conflicts.

/// What a conflict counts for, as a part of the next one. Large Sudoku and packings take longer
/// with the customary 0.95.
const DECAY: f64 = 0.99;
/// Activities are scaled down at this height, well before they overflow.
const RESCALE_LIMIT: f64 = 1e100;
const ABSENT: u32 = u32::MAX;

/// A heap of variables by activity, which holds at least those that have no value.
pub(super) struct Vsids {
    activities: Vec<f64>,
    increment: f64,
    heap: Vec<u32>,
    /// Per variable, its index in `heap`, or `ABSENT`.
    places: Vec<u32>,
}

impl Vsids {
    pub fn new(variables: usize) -> Self {
        let all: Vec<u32> = (0..variables as u32).collect();
        Self { activities: vec![0.0; variables], increment: 1.0, heap: all.clone(), places: all }
    }

    /// Raises the activity of a variable that takes part in a conflict.
    #[inline]
    pub fn bump(&mut self, variable: usize) {
        self.activities[variable] += self.increment;
        if self.places[variable] != ABSENT {
            self.sift_up(variable as u32, self.places[variable] as usize);
        }
    }

    /// Makes all later conflicts count for more than those so far.
    pub fn decay(&mut self) {
        self.increment /= DECAY;
        if self.increment > RESCALE_LIMIT {
            for activity in &mut self.activities {
                *activity /= RESCALE_LIMIT;
            }
            self.increment /= RESCALE_LIMIT;
        }
    }

    #[inline]
    pub fn insert(&mut self, variable: usize) {
        if self.places[variable] == ABSENT {
            self.heap.push(variable as u32);
            self.sift_up(variable as u32, self.heap.len() - 1);
        }
    }

    /// Removes the most active variable.
    pub fn pop(&mut self) -> Option<usize> {
        let top = *self.heap.first()?;
        let last = self.heap.pop()?;
        self.places[top as usize] = ABSENT;
        if last != top {
            self.sift_down(last);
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

    fn sift_up(&mut self, variable: u32, mut place: usize) {
        let activity = self.activity(variable);
        while place > 0 {
            let parent = (place - 1) / 2;
            if self.activity(self.heap[parent]) >= activity {
                break;
            }
            self.put(self.heap[parent], place);
            place = parent;
        }
        self.put(variable, place);
    }

    /// Puts a variable into the hole at the top of the heap, and moves it down to its place.
    fn sift_down(&mut self, variable: u32) {
        let activity = self.activity(variable);
        let mut place = 0;
        while let Some(&left) = self.heap.get(2 * place + 1) {
            let right = *self.heap.get(2 * place + 2).unwrap_or(&left);
            let child = 2 * place + 1 + usize::from(self.activity(right) > self.activity(left));
            if self.activity(self.heap[child]) <= activity {
                break;
            }
            self.put(self.heap[child], place);
            place = child;
        }
        self.put(variable, place);
    }
}
