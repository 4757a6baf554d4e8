//! Ending on Ctrl+C, SIGTERM or SIGHUP without leaving a draft behind.

use life_explorer::saving;

/// The program still ends by the signal, so that a shell loop around it stops.
#[cfg(unix)]
pub fn remove_drafts_first() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let ignored = ignored_signals();
    let wanted = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0);
    // Without a handler a signal leaves a hidden draft behind, but still never a damaged file.
    let Ok(mut signals) = signal_hook::iterator::Signals::new(wanted) else { return };
    std::thread::spawn(move || {
        for signal in signals.forever() {
            saving::abandon_drafts(|| _ = signal_hook::low_level::emulate_default_handler(signal));
        }
    });
}

/// A bit for each signal that the program was started to ignore, as under `nohup`. Only Linux tells without `unsafe`.
#[cfg(unix)]
fn ignored_signals() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0)
}

#[cfg(windows)]
pub fn remove_drafts_first() {
    const STATUS_CONTROL_C_EXIT: u32 = 0xc000_013a;
    ctrlc::set_handler(|| saving::abandon_drafts(|| std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed()))).ok();
}
