//! The threads behind a [`TaskQueue`](super::TaskQueue).
//!
//! Threads are started as the settings have room for them, and end with the run. None outlives a
//! call, so nothing is left over after `fork`. Nothing here is generic, so it is compiled only once.

use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::{Cancel, Meter, Settings};

/// So that no thread waits for the caller to hand it the next task.
const TASKS_PER_THREAD: usize = 2;

/// Work for a thread. It leaves its result where its [`Supply`] finds it.
pub(super) type Task<'a> = Box<dyn FnOnce(&mut Meter) + Send + 'a>;

/// Hands out tasks and takes their results, on the caller's thread.
pub(super) trait Supply<'a> {
    /// The next task that so many threads may start now. It goes by this number.
    fn next_task(&mut self, number: u64, threads: usize) -> Option<Task<'a>>;

    /// Takes the result of the task with this number, and says whether to go on.
    fn take_result(&mut self, number: u64, meter: &mut Meter) -> ControlFlow<()>;

    /// Whether the tasks that are under way when it breaks off are paused and their results taken.
    fn takes_paused_tasks(&self) -> bool;
}

/// There was no room for a thread, or the system gave none.
pub(super) struct NoThread;

struct Assignment<'a> {
    number: u64,
    task: Task<'a>,
    meter: Meter,
}

struct Report {
    number: u64,
    meter: Meter,
    /// `None` if the task was dismissed before it started.
    end: Option<thread::Result<()>>,
}

/// Runs tasks until none is left, the supply breaks off, or the meter stops. A thread holds at most
/// `thread_bytes`. A panic in a task reaches the caller.
pub(super) fn run_on_threads(
    supply: &mut dyn Supply<'_>,
    thread_bytes: usize,
    settings: &Settings,
    meter: &mut Meter,
) -> Result<(), NoThread> {
    let (assign, assignments) = mpsc::channel();
    let (report, reports) = mpsc::channel();
    let assignments = &Mutex::new(assignments);
    let report = &report;
    thread::scope(|scope| {
        // However this closure ends, dropping these two lets the threads end too.
        let assign = assign;
        let dismissal = Dismissal(Cancel::new());
        let start_thread = || {
            let lease = settings.try_lease_thread(thread_bytes).ok_or(NoThread)?;
            let body = move || {
                serve(assignments, report);
                drop(lease);
            };
            thread::Builder::new().spawn_scoped(scope, body).map_err(|_| NoThread)
        };
        start_thread()?;
        let mut threads = 1;
        let mut running = 0;
        let mut number = 0;
        loop {
            while running < TASKS_PER_THREAD * threads
                && meter.stop.is_none()
                && !dismissal.0.is_cancelled()
                && let Some(task) = supply.next_task(number, threads)
            {
                _ = assign.send(Assignment { number, task, meter: meter.fork(&dismissal.0) });
                number += 1;
                running += 1;
                if running > threads && start_thread().is_ok() {
                    threads += 1;
                }
            }
            if running == 0 {
                return Ok(());
            }
            let report: Report = reports.recv().expect("a sender is kept here");
            running -= 1;
            let Some(end) = report.end else { continue };
            if let Err(panic) = end {
                panic::resume_unwind(panic);
            }
            meter.join(report.meter);
            if supply.take_result(report.number, meter).is_break() {
                if !supply.takes_paused_tasks() {
                    return Ok(());
                }
                dismissal.0.cancel();
            }
        }
    })
}

/// Pauses the tasks that are still under way when the run ends.
struct Dismissal(Cancel);

impl Drop for Dismissal {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// The life of one thread.
fn serve(assignments: &Mutex<Receiver<Assignment<'_>>>, report: &Sender<Report>) {
    let next = || assignments.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
    while let Some(Assignment { number, task, mut meter }) = next() {
        let end = if meter.is_dismissed() {
            None
        } else {
            Some(panic::catch_unwind(AssertUnwindSafe(|| task(&mut meter))))
        };
        _ = report.send(Report { number, meter, end });
    }
}
