//! Runs tasks on several threads, where a task may stop short and hand on the rest as new tasks.
//!
//! No task runs for long, so the threads stay evenly loaded without knowing any task's size. The
//! new tasks take the place of the one that they came from, which keeps the order of a search.
//!
//! If the settings have no room for a thread, the caller's thread does all the work.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

use super::threads::{Supply, Task, run_on_threads};
use super::{MIB, Meter, Settings};

/// How many results per thread may wait for their turn, and how large they may be together.
const HELD_PER_THREAD: usize = 16;
const HELD_BYTES_PER_THREAD: usize = 2 * MIB;

/// What running a task gave, and what is left of it.
pub(crate) struct Finished<T, R> {
    pub result: R,
    /// Roughly the size of the result, where that can be large.
    pub bytes: usize,
    pub rest: Vec<T>,
}

impl<T, R> Finished<T, R> {
    /// A small result that leaves nothing of its task.
    pub fn wholly(result: R) -> Self {
        Self { result, bytes: 0, rest: Vec::new() }
    }
}

/// The order in which results are accepted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    OfTasks,
    AsFinished,
    /// As they finish. When the run is broken off, the tasks under way are paused and accepted too.
    AsPaused,
}

enum Slot<T, R> {
    Waiting(Arc<T>),
    Running(Arc<T>),
    /// A result that has to wait for its turn, and its size.
    Held(R, usize),
}

pub(crate) struct TaskQueue<T, R> {
    slots: VecDeque<Slot<T, R>>,
    order: Order,
}

/// A constant, so that the web page is compiled without the code for threads.
const HAS_THREADS: bool = cfg!(any(not(target_family = "wasm"), target_feature = "atomics"));

type Work<'a, T, R> = dyn Fn(&T, &mut Meter) -> Finished<T, R> + Sync + 'a;
type Accept<'a, T, R> = dyn FnMut(R, &TaskQueue<T, R>, &mut Meter) -> ControlFlow<()> + 'a;

impl<T: Send + Sync, R: Send> TaskQueue<T, R> {
    pub fn new(tasks: impl IntoIterator<Item = T>, order: Order) -> Self {
        Self { slots: tasks.into_iter().map(|task| Slot::Waiting(task.into())).collect(), order }
    }

    /// The tasks that no result accounts for.
    pub fn unfinished(&self) -> impl Iterator<Item = &T> {
        self.slots.iter().filter_map(|slot| match slot {
            Slot::Waiting(task) | Slot::Running(task) => Some(&**task),
            Slot::Held(..) => None,
        })
    }

    /// Runs until no task is left, `accept` breaks, or the meter stops. One call of `work` holds
    /// at most `task_bytes`. A panic in it reaches the caller. A further run goes on from the results
    /// that were not accepted.
    pub fn run(
        &mut self,
        settings: &Settings,
        task_bytes: usize,
        meter: &mut Meter,
        work: impl Fn(&T, &mut Meter) -> Finished<T, R> + Sync,
        mut accept: impl FnMut(R, &Self, &mut Meter) -> ControlFlow<()>,
    ) {
        self.run_erased(settings, task_bytes, meter, &work, &mut accept);
    }

    /// The body of [`run`](Self::run), which is not compiled again for each pair of closures.
    fn run_erased(
        &mut self,
        settings: &Settings,
        task_bytes: usize,
        meter: &mut Meter,
        work: &Work<'_, T, R>,
        accept: &mut Accept<'_, T, R>,
    ) {
        let held = if self.order == Order::OfTasks { HELD_BYTES_PER_THREAD } else { 0 };
        let thread_bytes = task_bytes.saturating_add(held);
        for slot in &mut self.slots {
            if let Slot::Running(task) = slot {
                *slot = Slot::Waiting(Arc::clone(task));
            }
        }
        if self.accept_held(meter, accept).is_break() {
            return;
        }
        while meter.stop.is_none() {
            // Another search may have freed a thread since the last task.
            if HAS_THREADS
                && self.slots.len() > 1
                && settings.try_lease_thread(thread_bytes.saturating_mul(2)).is_some()
            {
                let results = &Mutex::new(Vec::new());
                let mut supply = QueueSupply { queue: self, work, accept, results };
                if run_on_threads(&mut supply, thread_bytes, settings, meter).is_ok() {
                    return;
                }
            }
            let Some(task) = self.start_next(1) else { return };
            let finished = work(&task, meter);
            if self.finish(&task, finished, meter, accept).is_break() || meter.is_dismissed() {
                return;
            }
        }
    }

    /// The first waiting task, unless too many results would pile up before their turn.
    fn start_next(&mut self, threads: usize) -> Option<Arc<T>> {
        let reach = if self.is_backed_up(threads) { 1 } else { usize::MAX };
        for slot in self.slots.iter_mut().take(reach) {
            if let Slot::Waiting(task) = slot {
                let task = Arc::clone(task);
                *slot = Slot::Running(Arc::clone(&task));
                return Some(task);
            }
        }
        None
    }

    fn is_backed_up(&self, threads: usize) -> bool {
        if self.order != Order::OfTasks {
            return false;
        }
        let mut count = 0;
        let mut bytes = 0;
        for slot in &self.slots {
            if let Slot::Held(_, size) = slot {
                count += 1;
                bytes += size;
            }
        }
        count >= HELD_PER_THREAD * threads || bytes >= HELD_BYTES_PER_THREAD * threads
    }

    fn finish(
        &mut self,
        task: &Arc<T>,
        Finished { result, bytes, rest }: Finished<T, R>,
        meter: &mut Meter,
        accept: &mut Accept<'_, T, R>,
    ) -> ControlFlow<()> {
        let runs_task =
            |slot: &Slot<T, R>| matches!(slot, Slot::Running(t) if Arc::ptr_eq(t, task));
        let place = self.slots.iter().position(runs_task).expect("a running task keeps its slot");
        self.slots.remove(place);
        for task in rest.into_iter().rev() {
            self.slots.insert(place, Slot::Waiting(task.into()));
        }
        let place = if self.order == Order::OfTasks { place } else { 0 };
        self.slots.insert(place, Slot::Held(result, bytes));
        self.accept_held(meter, accept)
    }

    /// Passes on the results whose turn has come.
    fn accept_held(&mut self, meter: &mut Meter, accept: &mut Accept<'_, T, R>) -> ControlFlow<()> {
        while let Some(Slot::Held(result, _)) =
            self.slots.pop_front_if(|slot| matches!(slot, Slot::Held(..)))
        {
            accept(result, self, meter)?;
        }
        ControlFlow::Continue(())
    }
}

/// A queue while threads work on it.
struct QueueSupply<'a, 'b, T, R> {
    queue: &'a mut TaskQueue<T, R>,
    work: &'a Work<'a, T, R>,
    accept: &'a mut Accept<'b, T, R>,
    /// Where threads leave their results.
    results: &'a Mutex<Vec<Returned<T, R>>>,
}

struct Returned<T, R> {
    number: u64,
    task: Arc<T>,
    finished: Finished<T, R>,
}

impl<'a, T: Send + Sync, R: Send> Supply<'a> for QueueSupply<'a, '_, T, R> {
    fn next_task(&mut self, number: u64, threads: usize) -> Option<Task<'a>> {
        let task = self.queue.start_next(threads)?;
        let Self { work, results, .. } = *self;
        Some(Box::new(move |meter| {
            let finished = work(&task, meter);
            let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
            results.push(Returned { number, task, finished });
        }))
    }

    fn take_result(&mut self, number: u64, meter: &mut Meter) -> ControlFlow<()> {
        let mut results = self.results.lock().unwrap_or_else(PoisonError::into_inner);
        let place = results.iter().position(|returned| returned.number == number);
        let returned = results.swap_remove(place.expect("a task that has ended leaves a result"));
        drop(results);
        self.queue.finish(&returned.task, returned.finished, meter, self.accept)
    }

    fn takes_paused_tasks(&self) -> bool {
        self.queue.order == Order::AsPaused
    }
}

/// Calls `work` for each index below `count`, on all threads, and `accept` for each in ascending
/// order, until that breaks or the meter stops. One call of `work` holds at most `task_bytes`.
pub(crate) fn run_in_order(
    count: usize,
    task_bytes: usize,
    settings: &Settings,
    meter: &mut Meter,
    work: &(dyn Fn(usize, &mut Meter) + Sync),
    accept: &mut dyn FnMut(usize) -> ControlFlow<()>,
) {
    let work = |&index: &usize, meter: &mut Meter| {
        work(index, meter);
        Finished::wholly(index)
    };
    let mut queue = TaskQueue::new(0..count, Order::OfTasks);
    queue.run(settings, task_bytes, meter, work, |index, _, _| accept(index));
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
    use std::{panic, thread};

    use super::*;

    fn run(
        settings: &Settings,
        task_bytes: usize,
        work: impl Fn(u32) + Sync,
        mut accept: impl FnMut(u32),
    ) {
        let work = |&task: &u32, _: &mut Meter| {
            work(task);
            Finished::wholly(task)
        };
        let meter = &mut Meter::start(&settings.budget);
        TaskQueue::new(0..200, Order::OfTasks).run(
            settings,
            task_bytes,
            meter,
            work,
            |task, _, _| {
                accept(task);
                ControlFlow::Continue(())
            },
        );
    }

    fn on_threads(threads: usize) -> Settings {
        let mut settings = Settings::default();
        settings.set_threads(threads);
        settings
    }

    #[test]
    fn a_panic_on_either_side_reaches_the_caller_and_frees_the_threads() {
        let settings = on_threads(3);
        let fail = |task: u32| assert_ne!(task, 50, "on purpose");
        assert!(panic::catch_unwind(|| run(&settings, 0, fail, drop)).is_err());
        assert!(panic::catch_unwind(|| run(&settings, 0, drop, fail)).is_err());
        let leases = Vec::from_iter((0..9).filter_map(|_| settings.try_lease_thread(0)));
        assert_eq!(leases.len(), 3);
    }

    #[test]
    fn a_run_that_is_broken_off_goes_on_in_order() {
        let settings = on_threads(3);
        let mut accepted = Vec::new();
        let meter = &mut Meter::start(&settings.budget);
        let mut queue = TaskQueue::new(0..100, Order::OfTasks);
        for _ in 0..10 {
            queue.run(
                &settings,
                0,
                meter,
                |&task: &u32, _| Finished::wholly(task),
                |task, _, _| {
                    accepted.push(task);
                    if task % 10 == 9 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
                },
            );
        }
        assert!(accepted.into_iter().eq(0..100));
    }

    #[test]
    fn no_more_threads_work_than_the_memory_has_room_for() {
        for (task_mib, allowed) in [(2000, 1), (400, 2), (0, 4)] {
            let busy = AtomicUsize::new(0);
            let most = AtomicUsize::new(0);
            let mut accepted = Vec::new();
            let work = |_| {
                most.fetch_max(busy.fetch_add(1, SeqCst) + 1, SeqCst);
                thread::sleep(std::time::Duration::from_micros(100));
                busy.fetch_sub(1, SeqCst);
            };
            run(&on_threads(4), task_mib * MIB, work, |task| accepted.push(task));
            assert!(most.into_inner() <= allowed);
            assert!(accepted.into_iter().eq(0..200));
        }
    }
}
