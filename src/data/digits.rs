//! Plain decimals, read eight digits at a time: a loop over the digits would mispredict its length.

use super::format::Raw;

const EACH_BYTE: u64 = u64::MAX / 0xff;
const ZEROS: u64 = b'0' as u64 * EACH_BYTE;
/// The most characters after the sign.
const LONGEST: usize = 24;

/// For each number of decimals k: the first 64 bits of 10⁻ᵏ, and the power of two that is left.
const TENTHS: [(u64, i32); LONGEST] = {
    let (mut tenths, mut k) = ([(u64::MAX, -64); LONGEST], 1);
    while k < LONGEST {
        let shift = 64 + 5_u128.pow(k as u32).ilog2();
        tenths[k] = (((1 << shift) / 5_u128.pow(k as u32)) as u64, -((shift + k as u32) as i32));
        k += 1;
    }
    tenths
};

/// The nearest double to digits with an optional minus and decimal mark. `None` leaves the text to a general parser.
#[inline(always)]
pub(super) fn parse(Raw { onwards, length }: Raw, mark: u8) -> Option<f64> {
    const POWERS: [f64; 8] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7];
    let is_negative = *onwards.first()? == b'-';
    let (onwards, length) = (&onwards[usize::from(is_negative)..], length.wrapping_sub(usize::from(is_negative)));
    if !(1..=8).contains(&length) {
        return parse_long(onwards.get(..length)?, mark).map(|size| signed(size, is_negative));
    }
    let word = match onwards.first_chunk() {
        Some(bytes) => u64::from_le_bytes(*bytes),
        None => onwards.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
    };
    // A digit's value in each byte, the first in the lowest, after leading zeros.
    let (digits, decimals) = without_mark((word ^ ZEROS) << (64 - 8 * length), mark)?;
    if length == 1 && decimals.is_some() {
        return None;
    }
    // The digits and the power of ten are both exact, so the quotient is correctly rounded.
    Some(signed(joined(digits) as i64 as f64 / POWERS[decimals.unwrap_or(0) % 8], is_negative))
}

#[inline(always)]
fn signed(size: f64, is_negative: bool) -> f64 {
    f64::from_bits(size.to_bits() | u64::from(is_negative) << 63)
}

/// More than eight characters, with any mark among the first eight.
#[inline(never)]
fn parse_long(text: &[u8], mark: u8) -> Option<f64> {
    const POWERS: [u64; 17] = {
        let (mut powers, mut k) = ([1; 17], 1);
        while k < powers.len() {
            (powers[k], k) = (powers[k - 1] * 10, k + 1);
        }
        powers
    };
    let rest = text.len().checked_sub(8).filter(|&rest| rest <= LONGEST - 8)?;
    let word = |end: usize| text[..end].last_chunk().map(|own| u64::from_le_bytes(*own) ^ ZEROS);
    let last_of = |word: u64, count: usize| word & !(u64::MAX.unbounded_shr(8 * count as u32));
    let (middle, last) = (last_of(word(rest.max(8))?, rest.saturating_sub(8)), last_of(word(text.len())?, rest));
    let (first, decimals) = without_mark(word(8)?, mark).filter(|_| above_nine(middle) | above_nine(last) == 0)?;
    let digits = joined(first).checked_mul(POWERS[rest])?.checked_add(joined(middle) * POWERS[8] + joined(last))?;
    let ((tenth, power), lead) = (TENTHS[decimals.map_or(0, |own| own + rest)], digits.checked_ilog2()?);
    // This product is short of the true one by less than 2. Where that could change the rounding, it is given up.
    let product = ((u128::from(digits << (63 - lead)) * u128::from(tenth)) >> 65) as i64;
    let unit = f64::from_bits(((1023 + 2 + lead as i32 + power) as u64) << 52);
    (product as f64 == product.checked_add(2)? as f64).then_some(product as f64 * unit)
}

/// The top bit of each byte that is no digit.
#[inline(always)]
fn above_nine(word: u64) -> u64 {
    (word.wrapping_add(0x76 * EACH_BYTE) | word) & (0x80 * EACH_BYTE)
}

/// The digits of a word closed up over its one mark, and how many follow the mark if it has one.
#[inline(always)]
fn without_mark(word: u64, mark: u8) -> Option<(u64, Option<usize>)> {
    let others = above_nine(word);
    if others == 0 {
        return Some((word, None));
    }
    let at = others.trailing_zeros() - 7;
    let before = (1 << at) - 1;
    let is_mark = others & (others - 1) == 0 && (word >> at) as u8 == mark ^ b'0';
    is_mark.then_some(((word & before) << 8 | word & (!before << 8), Some(7 - at as usize / 8)))
}

/// Joins neighbouring digits into pairs, fours and then all eight.
#[inline(always)]
fn joined(mut word: u64) -> u64 {
    word = (word.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    word = (word.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    word.wrapping_mul(10_000 << 32 | 1) >> 32
}
