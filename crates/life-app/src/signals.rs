//! Ending on Ctrl+C, SIGTERM, SIGHUP or the closing of a Windows console without leaving behind a draft, which is the
//! temporary file of an unfinished save.

use std::sync::{Once, OnceLock};

use life_core::Cancel;
use life_host::saving;

/// `STOPPABLE` is the work that the first signal cancels instead of ending the program. `STOPPED_BY` is that signal,
/// once it has arrived.
static STOPPABLE: OnceLock<Cancel> = OnceLock::new();
static STOPPED_BY: OnceLock<i32> = OnceLock::new();

/// Installs signal handlers that remove unfinished saves. The program still ends by the signal, so that a shell loop
/// around it stops.
pub fn remove_drafts_first() {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(listen);
}

/// Makes the first signal only cancel `work`, so that its partial result can be written. A second signal ends the
/// program at once.
pub fn stop_first(work: &Cancel) {
    STOPPABLE.get_or_init(|| work.clone());
    remove_drafts_first();
}

pub fn end_if_stopped() {
    if let Some(&signal) = STOPPED_BY.get() {
        end_by(signal);
    }
}

fn receive(signal: i32) {
    match STOPPABLE.get() {
        Some(work) if STOPPED_BY.set(signal).is_ok() => work.cancel(),
        _ => saving::abandon_drafts(|| end_by(signal)),
    }
}

#[cfg(unix)]
fn listen() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};

    // Under `ulimit -f`, a write past the limit then fails with an error, and does not end the program.
    signal_hook::flag::register(SIGXFSZ, std::sync::Arc::default()).ok();
    let ignored = ignored_signals();
    let wanted = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0);
    // Without a handler a signal leaves a hidden draft behind, but still never a damaged file.
    let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) else { return };
    std::thread::spawn(move || signals.forever().for_each(receive));
}

#[cfg(unix)]
fn end_by(signal: i32) {
    signal_hook::low_level::emulate_default_handler(signal).ok();
}

/// A bit mask of the signals that were ignored when the program started, as under `nohup`. It is 0 except on Linux,
/// since other systems need `unsafe` to find out.
#[cfg(unix)]
fn ignored_signals() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0)
}

/// When a console is closed, Windows ends the program as soon as the handler returns, or after five seconds. So the
/// handler must not return. Tokio's handler waits, and that of the smaller crate `ctrlc` does not.
#[cfg(windows)]
fn listen() {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close};

    const STATUS_CONTROL_C_EXIT: u32 = 0xc000_013a;
    let Ok(runtime) = tokio::runtime::Builder::new_current_thread().enable_all().build() else { return };
    let listeners = runtime.block_on(async { (ctrl_c(), ctrl_break(), ctrl_close()) });
    let (Ok(mut interrupts), Ok(mut breaks), Ok(mut closings)) = listeners else { return };
    std::thread::spawn(move || {
        loop {
            runtime.block_on(async {
                tokio::select! { _ = interrupts.recv() => {}, _ = breaks.recv() => {}, _ = closings.recv() => {} }
            });
            receive(STATUS_CONTROL_C_EXIT.cast_signed());
        }
    });
}

#[cfg(windows)]
fn end_by(status: i32) {
    std::process::exit(status);
}
