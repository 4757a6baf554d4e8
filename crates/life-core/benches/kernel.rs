//! The tile engine's cell updates per second on one core, beside plain adders on a flat array with no bookkeeping.

use std::hint::black_box;
use std::time::Instant;

use fearless_simd::{Level, dispatch};
use life_core::{Engine, EngineSettings, Rule, Soup, Universe};

/// Few enough that nothing in a fresh soup falls asleep.
const GENERATIONS: u64 = 64;

/// One generation of a field `stride` words wide, in which each bit of a word is a separate stripe of the field, so
/// that all eight neighbours are whole words and nothing has to be shifted.
#[inline(always)]
fn flat_step(from: &[u64], into: &mut [u64], sums: &mut [[Vec<u64>; 2]; 3], stride: usize) {
    let add = |a: u64, b: u64, c: u64| (a ^ b ^ c, a & b | (a ^ b) & c);
    let width = stride - 2;
    for (y, row) in from.chunks_exact(stride).enumerate() {
        sums.rotate_left(1);
        let [[ones_above, twos_above], [ones_here, twos_here], [ones_below, twos_below]] =
            sums.each_mut().map(|sum| sum.each_mut().map(|bits| &mut bits[..width]));
        let (west, centre, east) = (&row[..width], &row[1..=width], &row[2..width + 2]);
        let middle = y.saturating_sub(1) * stride + 1;
        let (alive, next) = (&from[middle..middle + width], &mut into[middle..middle + width]);
        for x in 0..width {
            let (ones, twos) = add(west[x], centre[x], east[x]);
            let ((one, two), (other_two, four)) =
                (add(ones_above[x], ones_here[x], ones), add(twos_above[x], twos_here[x], twos));
            (ones_below[x], twos_below[x]) = (ones, twos);
            next[x] = ((two | other_two) ^ four) & (one | alive[x]) & !(two ^ other_two ^ one);
        }
    }
}

fn flat_rate(side: usize) -> f64 {
    const STRIDE: usize = 130;
    let words = side * side / 64 / STRIDE * STRIDE;
    let mut buffers =
        [(0..words as u64).map(|word| word.wrapping_mul(0x9e37_79b9_7f4a_7c15)).collect::<Vec<_>>(), vec![0; words]];
    let mut sums = std::array::from_fn(|_| [vec![0; STRIDE], vec![0; STRIDE]]);
    let began = Instant::now();
    for _ in 0..GENERATIONS {
        let [from, into] = &mut buffers;
        dispatch!(Level::new(), _simd => flat_step(black_box(from), into, &mut sums, STRIDE));
        buffers.swap(0, 1);
    }
    (words / STRIDE * (STRIDE - 2) * 64) as f64 * GENERATIONS as f64 / began.elapsed().as_secs_f64()
}

fn tile_rate(side: usize) -> f64 {
    let soup = Soup::new(side as u32, side as u32, 37.0, 1).expect("the size is allowed").pattern(&Rule::life());
    let settings = EngineSettings::default().with_engine(Some(Engine::Tiles)).with_threads(1);
    let mut universe = Universe::new(soup, Rule::life()).with_settings(settings);
    universe.advance(2).expect("the soup fits");
    let began = Instant::now();
    universe.advance(GENERATIONS).expect("the soup fits");
    (side * side) as f64 * GENERATIONS as f64 / began.elapsed().as_secs_f64()
}

fn main() {
    println!("| Field | Tiles, G/s | Flat array, G/s |\n|---|---|---|");
    for side in [1024, 4096] {
        let best = |rate: fn(usize) -> f64| (0..15).map(|_| rate(side)).fold(0.0, f64::max) / 1e9;
        println!("| {side}x{side} | {:.0} | {:.0} |", best(tile_rate), best(flat_rate));
    }
}
