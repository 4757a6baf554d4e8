//! Medians, means and rounding for the measured times and speed ratios.

pub fn median(laps: impl Iterator<Item = Option<f64>>) -> Option<f64> {
    let mut laps: Vec<f64> = laps.flatten().collect();
    laps.sort_by(f64::total_cmp);
    laps.get(laps.len() / 2).copied()
}

pub fn two_digits(figure: Option<f64>) -> String {
    let Some(figure) = figure.filter(|&figure| figure > 0.0) else { return "-".into() };
    let rounded: f64 = format!("{figure:.1e}").parse().unwrap_or(figure);
    format!("{rounded:.*}", (1.0 - rounded.log10().floor()).max(0.0) as usize)
}

pub fn geometric_mean(ratios: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = ratios.len() as f64;
    (ratios.map(f64::ln).sum::<f64>() / count).exp()
}
