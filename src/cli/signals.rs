//! SIGINT, SIGTERM and SIGHUP: cancel the searches, write what is finished, then exit. A second
//! signal ends the program even if that cannot be done.

use std::ffi::c_int;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, mpsc};
use std::time::Duration;

use quadrille::Cancel;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::drafts;

struct Received {
    cancel: Cancel,
    /// The signal's number, or 0.
    signal: Arc<AtomicUsize>,
}

static RECEIVED: LazyLock<Received> = LazyLock::new(|| {
    let cancelled = Arc::new(AtomicBool::new(false));
    let signal = Arc::new(AtomicUsize::new(0));
    let numbers = handled_signals();
    for &number in &numbers {
        // Without handlers a signal still ends the program, only less tidily.
        let _ = flag::register_usize(number, Arc::clone(&signal), number as usize);
        let _ = flag::register(number, Arc::clone(&cancelled));
    }
    let second = SecondSignal::new(&numbers).ok();
    drop(std::thread::Builder::new().spawn(move || watch(second)));
    Received { cancel: cancelled.into(), signal }
});

/// A handler for SIGHUP would undo `nohup`, which starts a program with that signal ignored. So there
/// is one only where the signal is known not to be ignored.
#[cfg(target_os = "linux")]
fn handled_signals() -> Vec<c_int> {
    use signal_hook::consts::SIGHUP;

    match is_ignored(SIGHUP) {
        Some(false) => vec![SIGINT, SIGTERM, SIGHUP],
        Some(true) | None => vec![SIGINT, SIGTERM],
    }
}

/// Only Linux tells safe code whether SIGHUP is ignored, as it is under `nohup`.
#[cfg(not(target_os = "linux"))]
fn handled_signals() -> Vec<c_int> {
    vec![SIGINT, SIGTERM]
}

/// Whether this process ignores a signal, or `None` if the system does not say.
#[cfg(target_os = "linux")]
fn is_ignored(signal: c_int) -> Option<bool> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let digits = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    // The lowest bit is that of signal 1.
    let ignored = u128::from_str_radix(digits.trim(), 16).ok()?;
    Some(ignored & (1 << (signal - 1)) != 0)
}

/// `timeout` and some schedulers send one signal twice, so a tidy end still gets this long.
const GRACE: Duration = Duration::from_millis(250);
/// How long an exit waits for files to be settled, since a disk or standard error may hang.
const SETTLING_TIME: Duration = Duration::from_secs(5);
/// The watcher is idle nearly always, and a person does not notice this wait.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Notices a second signal. Each signal writes a byte to the socket.
#[cfg(unix)]
struct SecondSignal {
    bytes: std::os::unix::net::UnixStream,
    received: usize,
}

#[cfg(unix)]
impl SecondSignal {
    fn new(numbers: &[c_int]) -> std::io::Result<Self> {
        let (bytes, writer) = std::os::unix::net::UnixStream::pair()?;
        bytes.set_nonblocking(true)?;
        for &number in numbers {
            signal_hook::low_level::pipe::register(number, writer.try_clone()?)?;
        }
        Ok(Self { bytes, received: 0 })
    }

    fn has_come(&mut self) -> bool {
        self.received += std::io::Read::read(&mut self.bytes, &mut [0; 2]).unwrap_or(0);
        self.received >= 2
    }
}

/// Without Unix sockets, the handler of a second signal ends the program itself.
#[cfg(not(unix))]
struct SecondSignal;

#[cfg(not(unix))]
impl SecondSignal {
    fn new(numbers: &[c_int]) -> std::io::Result<Self> {
        // Handlers run in this order, so the first signal arms the exit for the second.
        let is_armed = Arc::new(AtomicBool::new(false));
        for &number in numbers {
            flag::register_conditional_shutdown(number, 128 + number, Arc::clone(&is_armed))?;
            flag::register(number, Arc::clone(&is_armed))?;
        }
        Ok(Self)
    }

    fn has_come(&mut self) -> bool {
        false
    }
}

static WAITING_FOR_INPUT: AtomicBool = AtomicBool::new(false);
static UNWRITTEN_BATCHES: AtomicUsize = AtomicUsize::new(0);
static OUTPUT_ENDED: AtomicUsize = AtomicUsize::new(RUNNING);
const RUNNING: usize = usize::MAX;

/// From now on, a signal ends the program tidily.
pub fn listen() {
    LazyLock::force(&RECEIVED);
}

/// The handle that a signal cancels.
pub fn cancel() -> &'static Cancel {
    &RECEIVED.cancel
}

/// 128 plus the number of the signal, once one has come.
pub fn exit_code() -> Option<u8> {
    match RECEIVED.signal.load(SeqCst) {
        0 => None,
        signal => Some(128 + signal as u8),
    }
}

/// Runs a read that may block for ever. A watcher ends the program if it should end meanwhile.
pub fn while_waiting<T>(read: impl FnOnce() -> T) -> T {
    listen();
    WAITING_FOR_INPUT.store(true, SeqCst);
    let result = read();
    WAITING_FOR_INPUT.store(false, SeqCst);
    result
}

/// Notes that nothing more will be written, so that waiting for input is pointless.
pub fn output_ended(code: u8) {
    OUTPUT_ENDED.store(code.into(), SeqCst);
    cancel().cancel();
}

/// Keeps the watcher from ending the program while a batch is still to be written.
pub struct Unwritten(());

impl Unwritten {
    pub fn new() -> Self {
        UNWRITTEN_BATCHES.fetch_add(1, SeqCst);
        Self(())
    }
}

impl Drop for Unwritten {
    fn drop(&mut self) {
        UNWRITTEN_BATCHES.fetch_sub(1, SeqCst);
    }
}

fn watch(mut second: Option<SecondSignal>) {
    loop {
        std::thread::sleep(POLL_INTERVAL);
        if second.as_mut().is_some_and(SecondSignal::has_come) {
            std::thread::sleep(GRACE);
            settle_files();
            signal_hook::low_level::exit(exit_code().map_or(128 + SIGINT, i32::from));
        }
        let code_of_output = match OUTPUT_ENDED.load(SeqCst) {
            RUNNING => None,
            code => Some(code as u8),
        };
        if let Some(code) = exit_code().or(code_of_output)
            && WAITING_FOR_INPUT.load(SeqCst)
            && UNWRITTEN_BATCHES.load(SeqCst) == 0
        {
            settle_files();
            std::process::exit(code.into());
        }
    }
}

/// An exit runs no destructors, which would leave the drafts of output files behind.
fn settle_files() {
    let (done, wait) = mpsc::channel();
    let settling = std::thread::Builder::new().spawn(move || {
        drafts::settle_all();
        _ = done.send(());
    });
    match settling {
        Ok(_) => _ = wait.recv_timeout(SETTLING_TIME),
        Err(_) => drafts::settle_all(),
    }
}
