//! What this computer can spare.

use std::sync::OnceLock;

use life_core::{Engine, EngineSettings};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EngineChoice {
    Auto,
    Tiles,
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
    let settings = EngineSettings::default().with_engine(engine).with_max_memory(bytes);
    threads.map_or(settings, |threads| settings.with_threads(threads))
}

/// Half of the memory that the machine, or the container, has.
pub fn default_memory_limit() -> usize {
    static LIMIT: OnceLock<usize> = OnceLock::new();
    *LIMIT.get_or_init(|| {
        let total = sysinfo::System::new().map_or(4 << 30, |mut system| {
            system.refresh_memory();
            system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory)
        });
        // The engines reserve several times the address space that they fill.
        let limit = (total / 2).max(64 << 20).min(address_space() / 8);
        usize::try_from(limit).unwrap_or(usize::MAX)
    })
}

fn address_space() -> u64 {
    #[cfg(unix)]
    if let Some(limit) = rustix::process::getrlimit(rustix::process::Resource::As).current {
        return limit;
    }
    usize::MAX as u64
}
