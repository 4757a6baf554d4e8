//! 64x64 cells in eight vectors, stepped in place.
//!
//! A row is a 64-bit lane, and row r is lane r / 8 of vector r % 8. So the rows above and below a vector's rows form
//! whole vectors, and only between the last vector and the first must lanes be shifted. The edges get wrong neighbours,
//! so each generation makes one more ring of cells invalid.

use fearless_simd::{Simd, prelude::*, u64x8};

use super::{Logic, Triple, Word};

pub(in crate::engine) type Square<S> = [Word<S>; 8];

#[inline(always)]
pub(in crate::engine) fn rows<S: Simd>(word: Word<S>) -> u64x8<S> {
    word.bitcast()
}

#[inline(always)]
fn triple<S: Simd>(word: Word<S>) -> Triple<S> {
    Triple::new((rows(word) << 1).bitcast(), word, (rows(word) >> 1).bitcast())
}

#[inline(always)]
fn lane_above<S: Simd>(word: Word<S>) -> Word<S> {
    word.slide::<14>(word)
}

#[inline(always)]
fn lane_below<S: Simd>(word: Word<S>) -> Word<S> {
    word.slide::<2>(word)
}

#[inline(always)]
pub(in crate::engine) fn next<S: Simd>(logic: &mut impl Logic, odd: bool, square: &Square<S>) -> Square<S> {
    let r0 = triple(square[0]);
    let r1 = triple(square[1]);
    let r2 = triple(square[2]);
    let r7 = triple(square[7]);
    let [n0, n1] = logic.next(odd, [r7.shuffled(lane_above), r0, r1, r2]);
    let r3 = triple(square[3]);
    let r4 = triple(square[4]);
    let [n2, n3] = logic.next(odd, [r1, r2, r3, r4]);
    let r5 = triple(square[5]);
    let r6 = triple(square[6]);
    let [n4, n5] = logic.next(odd, [r3, r4, r5, r6]);
    let [n6, n7] = logic.next(odd, [r5, r6, r7, r0.shuffled(lane_below)]);
    [n0, n1, n2, n3, n4, n5, n6, n7]
}
