//! The rule as logic on vectors of cells, shared by the tile engine and HashLife.
//!
//! Every bit of a [`Word`] is a cell. An engine lines up, for each cell, the three cells of its own row and of the
//! rows above and below; a [`Logic`] turns those nine bits into the next state, 512 cells at a time.

mod circuit;
pub(super) mod layers;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod native;
pub(super) mod square;
mod synthesis;

use std::cell::RefCell;
use std::sync::Arc;

use fearless_simd::{Simd, SimdBase, u32x16};
use zerocopy::FromZeros;

use self::circuit::{Circuit, Gate, Inputs, SLOTS, Slot, Slots};
use self::layers::Layers;
use crate::pattern::Tile;
use crate::rule::{Rule, Table};

/// 512 cells, a bit each: half a tile.
pub(super) type Word<S> = u32x16<S>;

/// The vector instructions in use.
pub(crate) type InstructionSet = fearless_simd::Level;

/// Three cells side by side, and their sum in binary. Each sum serves three rows of output.
#[derive(Clone, Copy)]
pub(super) struct Triple<S: Simd> {
    west: Word<S>,
    pub centre: Word<S>,
    east: Word<S>,
    ones: Word<S>,
    twos: Word<S>,
}

impl<S: Simd> Triple<S> {
    #[inline(always)]
    pub fn new(west: Word<S>, centre: Word<S>, east: Word<S>) -> Self {
        let (ones, twos) = add(west, centre, east);
        Self { west, centre, east, ones, twos }
    }

    /// This triple with `shuffle` applied to every field. The compiler drops the fields that a logic does not read.
    #[inline(always)]
    pub fn shuffled(self, shuffle: impl Fn(Word<S>) -> Word<S>) -> Self {
        Self {
            west: shuffle(self.west),
            centre: shuffle(self.centre),
            east: shuffle(self.east),
            ones: shuffle(self.ones),
            twos: shuffle(self.twos),
        }
    }
}

/// Four rows in order. The middle two are stepped together, since half of their work is the same.
pub(super) type Rows<S> = [Triple<S>; 4];

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn three_input_gate<const TRUTH_TABLE: i32>(avx512: Avx512, inputs: [[u32; 16]; 3]) -> [u32; 16] {
        use fearless_simd::SimdInto;
        let [a, b, c] = inputs;
        let (a, b, c) = (u32x16::load_array(avx512, a), u32x16::load_array(avx512, b), u32x16::load_array(avx512, c));
        let gate = std::arch::x86_64::_mm512_ternarylogic_epi32::<TRUTH_TABLE>(a.into(), b.into(), c.into());
        SimdInto::<u32x16<_>, _>::simd_into(gate, avx512).to_array()
    }
);

/// A gate of three inputs. With AVX-512 it is one instruction given by `TRUTH_TABLE`, which the compiler would not find
/// by itself. Elsewhere it returns `otherwise`, which must be the same function of the inputs.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn fused<S: Simd, const TRUTH_TABLE: i32>([a, b, c]: [Word<S>; 3], otherwise: Word<S>) -> Word<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = a.simd.level().as_avx512() {
        return Word::load_array(a.simd, three_input_gate::<TRUTH_TABLE>(avx512, [*a, *b, *c]));
    }
    otherwise
}

/// Computes a bitwise formula of three words with `fused`. The formula's truth table comes from applying the formula to
/// the truth tables of its three inputs, at compile time.
macro_rules! gate {
    (|$a:ident, $b:ident, $c:ident| $formula:expr) => {
        fused::<
            _,
            {
                let $a = 0xf0;
                let $b = 0xcc;
                let $c = 0xaa;
                $formula & 0xff
            },
        >([$a, $b, $c], $formula)
    };
}

/// A full adder: the low and the high bit of the sum.
#[inline(always)]
fn add<S: Simd>(a: Word<S>, b: Word<S>, c: Word<S>) -> (Word<S>, Word<S>) {
    (gate!(|a, b, c| a ^ b ^ c), gate!(|a, b, c| a & b | (a ^ b) & c))
}

/// The sum of the middle two rows and an outer one, as bits of weight 1, 2, 2 and 4.
#[inline(always)]
fn total<S: Simd>([_, upper, lower, _]: &Rows<S>, outer: &Triple<S>) -> [Word<S>; 4] {
    let (one, two) = add(upper.ones, lower.ones, outer.ones);
    let (other_two, four) = add(upper.twos, lower.twos, outer.twos);
    [one, two, other_two, four]
}

/// A rule, ready to run.
pub(super) trait Logic {
    /// The number of planes if it is known at compile time, and otherwise 0. A known number lets the compiler leave out
    /// the code for other numbers of planes.
    const PLANES: usize;

    /// How many planes a pattern has.
    fn planes(&self) -> usize;

    /// What the planes after the first hold: ages or marks.
    fn layers(&self) -> Layers;

    /// The cells of the middle two `rows` that survive or are born. `odd` says whether the step starts from an odd
    /// generation.
    fn next<S: Simd>(&mut self, odd: bool, rows: Rows<S>) -> [Word<S>; 2];
}

/// B3/S23, wired by hand. With more than one plane it is LifeHistory.
pub(super) struct Life<const PLANES: usize>;

impl<const PLANES: usize> Life<PLANES> {
    /// The next state of one word of cells. With the centre counted too, a cell lives at a total of 3, or of 4 if it is
    /// alive; in both cases half the total, rounded up, is 2. The first argument is the sum over the cell's own row and
    /// one adjacent row, and `outer` is the other adjacent row.
    #[inline(always)]
    fn next_word<S: Simd>([one, two, four]: [Word<S>; 3], outer: &Triple<S>, alive: Word<S>) -> Word<S> {
        let Triple { ones, twos, .. } = *outer;
        let rounding = one | ones;
        let half_is_odd = gate!(|two, twos, rounding| two ^ (twos ^ rounding));
        let half_is_near = gate!(|four, twos, rounding| four ^ (twos | rounding));
        let odd_or_alive = gate!(|one, ones, alive| (one ^ ones) | alive);
        gate!(|half_is_odd, half_is_near, odd_or_alive| !half_is_odd & half_is_near & odd_or_alive)
    }
}

impl<const PLANES: usize> Logic for Life<PLANES> {
    const PLANES: usize = PLANES;

    #[inline(always)]
    fn planes(&self) -> usize {
        PLANES
    }

    #[inline(always)]
    fn layers(&self) -> Layers {
        Layers::History { neighbours: Table::MOORE }
    }

    #[inline(always)]
    fn next<S: Simd>(&mut self, _odd: bool, [above, upper, lower, below]: Rows<S>) -> [Word<S>; 2] {
        let (two, four) = add(upper.twos, lower.twos, upper.ones & lower.ones);
        let sum = [upper.ones ^ lower.ones, two, four];
        [Self::next_word(sum, &above, upper.centre), Self::next_word(sum, &below, lower.centre)]
    }
}

impl Slots {
    #[inline(always)]
    fn pair<S: Simd>(&self, simd: S, slot: Slot) -> [Word<S>; 2] {
        let first = usize::from(slot) % SLOTS;
        [Word::from_slice(simd, &self.0[first]), Word::from_slice(simd, &self.0[first + 1])]
    }

    #[inline(always)]
    fn set<S: Simd>(&mut self, slot: Slot, [upper, lower]: [Word<S>; 2]) {
        let first = usize::from(slot) % SLOTS;
        upper.store_slice(&mut self.0[first]);
        lower.store_slice(&mut self.0[first + 1]);
    }
}

/// The logic for any rule other than Life. The rule's circuit runs as machine code, or else is interpreted, one gate
/// for 1,024 cells at a time.
pub(super) struct Interpreter<'a> {
    kernel: &'a BitKernel,
    circuits: &'a [Arc<Circuit>; 2],
    slots: &'a mut Slots,
}

impl Logic for Interpreter<'_> {
    const PLANES: usize = 0;

    #[inline(always)]
    fn planes(&self) -> usize {
        self.kernel.planes
    }

    #[inline(always)]
    fn layers(&self) -> Layers {
        self.kernel.layers
    }

    #[inline(always)]
    fn next<S: Simd>(&mut self, odd: bool, rows: Rows<S>) -> [Word<S>; 2] {
        let circuit = &*self.circuits[usize::from(odd)];
        let slots = &mut *self.slots;
        let simd = rows[0].centre.simd;
        match circuit.inputs {
            Inputs::Total => {
                let [upper, lower] = [total(&rows, &rows[0]), total(&rows, &rows[3])];
                slots.set(Circuit::FIRST_INPUT, [rows[1].centre, rows[2].centre]);
                for bit in 0..4 {
                    slots.set(Circuit::FIRST_INPUT + 2 + 2 * bit as Slot, [upper[bit], lower[bit]]);
                }
            }
            Inputs::Cells => {
                for row in [0, 2] {
                    let first = Circuit::FIRST_INPUT + row as Slot;
                    slots.set(first, [rows[row].east, rows[row + 1].east]);
                    slots.set(first + 4, [rows[row].centre, rows[row + 1].centre]);
                    slots.set(first + 8, [rows[row].west, rows[row + 1].west]);
                }
            }
        }
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        if circuit.native.run(simd.level(), slots) {
            return slots.pair(simd, circuit.output);
        }
        for &Gate { operation, inputs: [a, b], into } in &circuit.gates {
            let (a, b) = (slots.pair(simd, a), slots.pair(simd, b));
            slots.set(into, [operation.apply(a[0], b[0]), operation.apply(a[1], b[1])]);
        }
        slots.pair(simd, circuit.output)
    }
}

/// A binary rule, compiled for this processor.
pub(super) struct BitKernel {
    pub instructions: InstructionSet,
    /// How many planes its patterns have.
    pub planes: usize,
    layers: Layers,
    /// The circuits for a step from an even generation and from an odd one. `None` where [`Life`] runs the rule.
    circuits: Option<[Arc<Circuit>; 2]>,
}

impl BitKernel {
    /// If the rule has marks, `planes` must be at most `HISTORY_PLANES`.
    pub fn new(rule: &Rule, planes: usize, instructions: InstructionSet) -> Self {
        let (tables, layers) = (rule.tables(), Layers::of(rule));
        let is_life = tables == [Table::life(); 2] && (planes == 1 || layers == Life::<2>.layers());
        Self { instructions, planes, layers, circuits: (!is_life).then(|| tables.each_ref().map(Circuit::of)) }
    }

    /// About how many times as long a tile takes to step under this rule as under Life.
    pub fn relative_cost(&self) -> usize {
        const GATES_OF_LIFE: usize = 12;
        self.planes + self.circuits.as_ref().map_or(0, |[even, _]| even.gates.len() / GATES_OF_LIFE)
    }

    /// Whether the rule is B3/S23 without marks.
    pub fn is_plain_life(&self) -> bool {
        self.circuits.is_none() && self.planes == 1
    }

    /// Calls `work` with an interpreter for the rule's circuits, and returns its result. Returns `None` without calling
    /// `work` where [`Life`] runs the rule.
    pub fn interpret<T>(&self, work: impl FnOnce(&mut Interpreter<'_>) -> T) -> Option<T> {
        thread_local! {
            static SIGNALS: RefCell<Box<Slots>> = RefCell::new({
                let mut slots = Slots::new_box_zeroed().expect("128 KiB can be allocated");
                slots.0[usize::from(Circuit::TRUE)..][..2].fill([u32::MAX; 16]);
                slots
            });
        }
        let circuits = self.circuits.as_ref()?;
        Some(SIGNALS.with_borrow_mut(|slots| work(&mut Interpreter { kernel: self, circuits, slots })))
    }
}

/// Runs `$body` compiled for the kernel's instruction set and logic, which it sees as `$simd` and `$logic`.
macro_rules! specialised {
    (@life $planes:literal, $kernel:expr, |$simd:ident, $logic:ident| $body:expr) => {{
        let $logic = &mut $crate::engine::kernel::Life::<$planes>;
        fearless_simd::dispatch!($kernel.instructions, $simd => $body)
    }};
    ($kernel:expr, |$simd:ident, $logic:ident| $body:expr) => {
        $kernel.interpret(|$logic| fearless_simd::dispatch!($kernel.instructions, $simd => $body)).unwrap_or_else(|| {
            match $kernel.planes {
                1 => specialised!(@life 1, $kernel, |$simd, $logic| $body),
                2 => specialised!(@life 2, $kernel, |$simd, $logic| $body),
                _ => specialised!(@life 4, $kernel, |$simd, $logic| $body),
            }
        })
    };
}
pub(super) use specialised;

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, tile: &Tile) -> [Word<S>; 2] {
    [Word::from_slice(simd, &tile.0[..16]), Word::from_slice(simd, &tile.0[16..])]
}

#[inline(always)]
pub(super) fn store<S: Simd>(words: [Word<S>; 2], tile: &mut Tile) {
    words[0].store_slice(&mut tile.0[..16]);
    words[1].store_slice(&mut tile.0[16..]);
}
