//! Racing Golly on every pattern file in a folder, so that nobody has chosen the rows.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result};

use crate::figures::{geometric_mean, two_digits};
use crate::programs::{self, Golly};

/// In seconds. A file that both programs finish in less time is left out, because it mostly measures process start-up.
const SHORTEST_RACE: f64 = 0.1;
/// In seconds. Shorter times are rounded up to this, because they mostly measure process start-up.
const SHORTEST_TIME: f64 = 0.02;

/// How many times as fast as Golly `life` is on one file.
struct Lead {
    file: String,
    on_all_cores: f64,
    on_one_thread: f64,
}

/// `None` if Golly cannot run the file, or the race is too short.
fn race(file: &Path, golly: &Golly) -> Result<Option<Lead>> {
    let Some((algorithm, power)) = golly.best_reach(file) else { return Ok(None) };
    let Some(theirs) = golly.time(file, algorithm, power) else { return Ok(None) };
    let time = |options: &[&str]| {
        programs::life(file, power, &golly.rules, options).with_context(|| format!("life failed on {}", file.display()))
    };
    let lead = |ours: f64| theirs.max(SHORTEST_TIME) / ours.max(SHORTEST_TIME);
    let ours = time(&[])?;
    if theirs.max(ours) < SHORTEST_RACE {
        return Ok(None);
    }
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    Ok(Some(Lead { file: name.into(), on_all_cores: lead(ours), on_one_thread: lead(time(&["--threads", "1"])?) }))
}

fn print_row(name: &str, leads: &[&Lead]) {
    let summary = |figure: fn(&Lead) -> f64| {
        let worst = leads.iter().min_by(|a, b| figure(a).total_cmp(&figure(b)))?;
        let mean = geometric_mean(leads.iter().map(|lead| figure(lead)));
        Some(format!("{} | {} `{}`", two_digits(Some(mean)), two_digits(Some(figure(worst))), worst.file))
    };
    if let (Some(all), Some(one)) = (summary(|lead| lead.on_all_cores), summary(|lead| lead.on_one_thread)) {
        println!("| {name} | {} | {all} | {one} |", leads.len());
    }
}

/// Prints a row for the whole folder, and one for each folder in it.
pub fn table(folder: &Path, golly: &Golly) -> Result<()> {
    let folder = &std::path::absolute(folder)?;
    let mut by_folder: BTreeMap<String, Vec<Lead>> = BTreeMap::new();
    for file in glob::glob(&format!("{}/**/*", glob::Pattern::escape(&folder.to_string_lossy())))? {
        let file = file?;
        let name = file.to_string_lossy();
        let is_pattern = [".rle", ".lif", ".mc", ".mcl"].iter().any(|end| name.trim_end_matches(".gz").ends_with(end));
        if is_pattern && let Some(lead) = race(&file, golly)? {
            let subfolder = file.strip_prefix(folder)?.parent().and_then(|parent| parent.iter().next());
            by_folder.entry(subfolder.map_or(".".into(), |name| name.to_string_lossy().into())).or_default().push(lead);
        }
    }
    println!("| Folder | Files | Lead | Worst | On one thread | Worst |\n{}|", "|---".repeat(6));
    print_row("All", &by_folder.values().flatten().collect::<Vec<_>>());
    by_folder.iter().for_each(|(name, leads)| print_row(name, &leads.iter().collect::<Vec<_>>()));
    Ok(())
}
