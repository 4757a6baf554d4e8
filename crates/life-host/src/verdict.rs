//! An analysis in words, for the command line and the window alike.

use life_core::{Analysis, Census, Generation, Kind, Profile, Rule, Tally};

use crate::words::{counted, grouped, shortened};

/// One line on what a pattern that began at `start` is or becomes.
pub fn headline(analysis: &Analysis, start: &Generation) -> String {
    let Some(settles_at) = &analysis.settles_at else {
        return format!("Unknown: {}", analysis.reason.as_deref().unwrap_or_default());
    };
    let (since, from_start) = (shortened(settles_at), settles_at == start);
    let motion = analysis.motion.as_ref().map(ToString::to_string);
    let period = analysis.motion.as_ref().map(|motion| grouped(motion.period())).unwrap_or_default();
    let what = match analysis.kind {
        Kind::Empty if from_start => "Empty".into(),
        Kind::Empty => return format!("Died out at generation {since}"),
        Kind::Still => "Still life".into(),
        Kind::Oscillator => format!("Oscillator of period {period}"),
        Kind::Spaceship => format!("Spaceship, {}, period {period}", motion.unwrap_or_default()),
        Kind::Gun => format!("Gun of period {period}"),
        Kind::Puffer => format!("Puffer, {}, period {period}", motion.unwrap_or_default()),
        _ => {
            let parts: Vec<_> =
                motion.into_iter().chain([format!("{} escaping", escaping(&analysis.census))]).collect();
            // After a bare comma, a period of 6 and 205 gliders would read as 6,205.
            return format!("Settled at generation {since}: {}", parts.join(", with "));
        }
    };
    if from_start { what } else { format!("{what} since generation {since}") }
}

/// Growth, heat and volatility, each with its label, where the analysis has them.
pub fn figures(analysis: &Analysis) -> Vec<(&'static str, String)> {
    let figures = [
        ("Growth", analysis.growth.map(|cells| format!("{} in each period", counted(cells as usize, "cell")))),
        ("Heat", analysis.heat.map(|heat| format!("{heat:.1}"))),
        ("Volatility", analysis.volatility.map(|share| format!("{share:.2}"))),
    ];
    figures.into_iter().filter_map(|(name, figure)| Some((name, figure?))).collect()
}

/// The figures of a profile, each with its label.
pub fn profile_figures(profile: &Profile) -> Vec<(&'static str, String)> {
    let Profile { population: (least, most), size: (width, height), .. } = *profile;
    let rotor = profile.rotor_cells.filter(|&cells| cells > 0);
    let share = |share: Option<f64>| rotor.and(share).map(|share| format!("{share:.2}"));
    let active = |(all, rotor): (u64, u64)| format!("{}, with {} in the rotor", grouped(all), grouped(rotor));
    let figures = [
        ("Cells", (least < most).then(|| format!("{} to {}", grouped(least), grouped(most)))),
        ("Box", Some(format!("{} × {}", grouped(width), grouped(height)))),
        ("Mod", (profile.rotor_cells != Some(0)).then(|| grouped(profile.modulus))),
        ("Active", profile.active_cells.zip(rotor).map(active)),
        ("Temperature", share(profile.temperature)),
        ("Strict volatility", share(profile.strict_volatility)),
    ];
    figures.into_iter().filter_map(|(name, figure)| Some((name, figure?))).collect()
}

/// The least and the greatest rule of a profile, each with its label.
pub fn rule_range(profile: &Profile) -> impl Iterator<Item = (&'static str, &Rule)> {
    profile.rule_range.iter().flat_map(|(least, greatest)| [("Least rule", least), ("Greatest rule", greatest)])
}

/// The name of the object with this apgcode, or else a description such as `Still life of 14 cells`.
pub fn name_for_code(code: &str) -> String {
    let figure = code.get(2..).and_then(|rest| rest.split('_').next()).unwrap_or_default();
    match (Census::name_of(code), code.get(..2)) {
        (Some(name), _) => name.into(),
        (_, Some("xs")) => format!("Still life of {figure} cells"),
        (_, Some("xp")) => format!("Oscillator of period {figure}"),
        (_, Some("xq")) => format!("Spaceship of period {figure}"),
        (_, Some("yl")) => "Steady growth".into(),
        _ => "Something large".into(),
    }
}

fn escaping(census: &[Tally]) -> String {
    let ships = || census.iter().filter(|tally| tally.motion().kind() == Kind::Spaceship);
    let count: usize = ships().map(Tally::count).sum();
    let noun = if ships().all(|tally| tally.name() == Some("Glider")) { "glider" } else { "spaceship" };
    counted(count, noun)
}

/// The object's name, or failing that what sort of thing it is.
pub fn object_name(tally: &Tally) -> String {
    match (tally.name(), tally.motion().kind()) {
        (Some(name), _) => name.into(),
        (None, Kind::Still) => format!("Still life of {} cells", grouped(tally.picture().population())),
        (None, Kind::Oscillator) => "Oscillator".into(),
        (None, _) => "Spaceship".into(),
    }
}
