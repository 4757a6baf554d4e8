//! What this computer can spare.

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

/// Engine settings in which whatever is not given follows the machine.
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
        // Growing arenas map up to twice what they fill, and the pattern comes on top.
        let limit = half.max(64 << 20).min(address_space() / 4);
        usize::try_from(limit).unwrap_or(usize::MAX)
    })
}

/// What the machine has, or less where a container, systemd or Slurm has put the process in a cgroup.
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
