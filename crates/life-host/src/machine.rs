//! Default engine settings, from this computer's memory and cores.

use std::sync::OnceLock;

use life_core::{Engine, EngineSettings};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum EngineChoice {
    #[serde(rename = "auto")]
    Auto,
    #[serde(rename = "tiles")]
    Tiles,
    #[serde(rename = "hashlife")]
    Hashlife,
}

/// Engine settings in which each `None` is replaced by the default for this machine.
pub fn engine_settings(engine: EngineChoice, threads: Option<usize>, max_mebibytes: Option<usize>) -> EngineSettings {
    let engine = match engine {
        EngineChoice::Auto => None,
        EngineChoice::Tiles => Some(Engine::Tiles),
        EngineChoice::Hashlife => Some(Engine::HashLife),
    };
    let bytes = max_mebibytes.map_or_else(default_memory_limit, |mebibytes| mebibytes.saturating_mul(1 << 20));
    // A browser gives a page 4 GiB of addresses at most, and arenas that grow by copying need room to move.
    let bytes = if cfg!(target_pointer_width = "32") { bytes.min(3 << 29) } else { bytes };
    let settings = EngineSettings::default().with_engine(engine).with_max_memory(bytes);
    threads.map_or(settings, |threads| settings.with_threads(threads))
}

/// Half of the memory that this process may have.
pub fn default_memory_limit() -> usize {
    const IF_UNKNOWN: u64 = 4 << 30;
    static LIMIT: OnceLock<usize> = OnceLock::new();
    *LIMIT.get_or_init(|| {
        let half = memory_of_this_process().unwrap_or(IF_UNKNOWN) / 2;
        // Use at most a quarter of the address space: a growing arena maps up to twice what it fills, and the pattern
        // needs room too.
        let limit = half.max(64 << 20).min(address_space() / 4);
        usize::try_from(limit).unwrap_or(usize::MAX)
    })
}

/// The machine's memory in bytes, or the limit of the process's cgroup, as set by a container, systemd or Slurm.
fn memory_of_this_process() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let this = sysinfo::get_current_pid().ok()?;
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[this]), false, ProcessRefreshKind::nothing());
    let own_cgroup = system.process(this).and_then(|process| process.cgroup_limits());
    let cgroup = own_cgroup.or_else(|| system.cgroup_limits());
    Some(cgroup.map_or(system.total_memory(), |limits| limits.total_memory))
}

fn address_space() -> u64 {
    #[cfg(unix)]
    if let Some(limit) = rustix::process::getrlimit(rustix::process::Resource::As).current {
        return limit;
    }
    usize::MAX as u64
}
