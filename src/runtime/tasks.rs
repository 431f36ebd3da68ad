//! Runs tasks on several threads, where a task may stop short and hand on the rest as new tasks.
//!
//! No task runs for long, so the threads stay evenly loaded without knowing any task's size. The
//! new tasks take the place of the one that they came from, which keeps the order of a search.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError, mpsc};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{Cancel, Meter};

/// What running a task gave, and what is left of it.
pub(crate) struct Leg<T, R> {
    pub result: R,
    pub rest: Vec<T>,
}

enum Slot<T, R> {
    Waiting(Arc<T>),
    Running(Arc<T>),
    /// A result that has to wait for its turn.
    Done(R),
}

pub(crate) struct Relay<T, R> {
    slots: VecDeque<Slot<T, R>>,
    /// Whether results are accepted in the order of the tasks, rather than as they come.
    in_order: bool,
}

impl<T: Send + Sync, R: Send> Relay<T, R> {
    pub fn new(tasks: Vec<T>, in_order: bool) -> Self {
        Self { slots: tasks.into_iter().map(|task| Slot::Waiting(task.into())).collect(), in_order }
    }

    /// The tasks that no accepted result accounts for.
    pub fn unfinished(&self) -> impl Iterator<Item = &T> {
        self.slots.iter().filter_map(|slot| match slot {
            Slot::Waiting(task) | Slot::Running(task) => Some(&**task),
            Slot::Done(_) => None,
        })
    }

    /// Runs until no task is left, `accept` breaks, or the meter stops.
    pub fn run(
        &mut self,
        threads: usize,
        meter: &mut Meter,
        leg: impl Fn(&T, &mut Meter) -> Leg<T, R> + Sync,
        mut accept: impl FnMut(R, &Self) -> ControlFlow<()>,
    ) {
        let Some(pool) = pool(threads) else {
            while let Some(task) = self.start_next(usize::MAX) {
                let leg = leg(&task, meter);
                if self.finish(&task, leg, &mut accept).is_break() || meter.stop.is_some() {
                    break;
                }
            }
            return;
        };
        let (dismissed, leg) = (Cancel::new(), &leg);
        let (sender, finished) = mpsc::channel();
        pool.in_place_scope(|scope| {
            let mut running = 0;
            loop {
                // More tasks than threads are under way, so that no thread waits for this one.
                while running < 2 * threads
                    && meter.stop.is_none()
                    && !dismissed.is_cancelled()
                    && let Some(task) = self.start_next(16 * threads)
                {
                    let (sender, mut fork) = (sender.clone(), meter.fork(&dismissed));
                    scope.spawn(move |_| _ = sender.send((leg(&task, &mut fork), task, fork)));
                    running += 1;
                }
                let Some((leg, task, fork)) = (running > 0).then(|| finished.recv().ok()).flatten()
                else {
                    break;
                };
                running -= 1;
                if !dismissed.is_cancelled() {
                    meter.join(fork);
                    if self.finish(&task, leg, &mut accept).is_break() {
                        dismissed.cancel();
                    }
                }
            }
        });
    }

    /// The first waiting task, unless too many results would pile up before their turn.
    fn start_next(&mut self, most_held: usize) -> Option<Arc<T>> {
        let held = self.slots.iter().filter(|slot| matches!(slot, Slot::Done(_)));
        let is_full = self.in_order && held.count() >= most_held;
        self.slots.iter_mut().take(if is_full { 1 } else { usize::MAX }).find_map(|slot| {
            let Slot::Waiting(task) = slot else { return None };
            let task = Arc::clone(task);
            *slot = Slot::Running(Arc::clone(&task));
            Some(task)
        })
    }

    fn finish(
        &mut self,
        task: &Arc<T>,
        leg: Leg<T, R>,
        accept: &mut impl FnMut(R, &Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let is_own = |slot: &Slot<T, R>| matches!(slot, Slot::Running(t) if Arc::ptr_eq(t, task));
        let place = self.slots.iter().position(is_own).expect("a running task keeps its slot");
        self.slots.remove(place);
        for task in leg.rest.into_iter().rev() {
            self.slots.insert(place, Slot::Waiting(task.into()));
        }
        self.slots.insert(if self.in_order { place } else { 0 }, Slot::Done(leg.result));
        while let Some(Slot::Done(_)) = self.slots.front() {
            if let Some(Slot::Done(result)) = self.slots.pop_front() {
                accept(result, self)?;
            }
        }
        ControlFlow::Continue(())
    }
}

/// Searches that run side by side share one pool, so that they do not multiply the threads.
fn pool(threads: usize) -> Option<Arc<ThreadPool>> {
    static LAST: Mutex<Option<Arc<ThreadPool>>> = Mutex::new(None);
    if threads <= 1 {
        return None;
    }
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    if last.as_ref().is_none_or(|pool| pool.current_num_threads() != threads) {
        // If the system has no threads to give, the caller's does all the work.
        *last = ThreadPoolBuilder::new().num_threads(threads).build().ok().map(Arc::new);
    }
    last.clone()
}
