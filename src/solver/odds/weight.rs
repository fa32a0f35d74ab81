//! Counts of layouts, which pass the range of `f64` on boards of a few thousand cells.

use std::{
    iter::Sum,
    ops::{Add, AddAssign, Mul},
};

/// 2^128: mantissas stay between this and its inverse, so that a product of two is finite.
const LIMIT: f64 = u128::MAX as f64;
/// What one step of the exponent multiplies by.
const BASE: f64 = LIMIT * LIMIT;

/// A number of 0 or more that neither overflows nor rounds to zero: only the impossible weighs 0.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Weight {
    mantissa: f64,
    exponent: i32,
}

impl Weight {
    pub const ZERO: Self = Self { mantissa: 0.0, exponent: 0 };
    pub const ONE: Self = Self { mantissa: 1.0, exponent: 0 };

    fn new(mut mantissa: f64, mut exponent: i32) -> Self {
        if (1.0 / LIMIT..LIMIT).contains(&mantissa) {
            return Self { mantissa, exponent };
        }
        if mantissa == 0.0 {
            return Self::ZERO;
        }
        if mantissa >= LIMIT {
            (mantissa, exponent) = (mantissa / BASE, exponent + 1);
        } else {
            (mantissa, exponent) = (mantissa * BASE, exponent - 1);
        }
        Self { mantissa, exponent }
    }

    pub fn is_zero(self) -> bool {
        self.mantissa == 0.0
    }

    /// `self / whole`, where `whole` is not zero.
    pub fn over(self, whole: Self) -> f64 {
        if self.is_zero() {
            return 0.0;
        }
        self.mantissa / whole.mantissa * BASE.powi(self.exponent - whole.exponent)
    }

    /// `self / (self + rest)`, which is 0 or 1 only where that is so without rounding.
    pub fn share(self, rest: Self) -> f64 {
        match (self.is_zero(), rest.is_zero()) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => self.over(self + rest).clamp(f64::MIN_POSITIVE, 1.0f64.next_down()),
        }
    }

    /// `above! / below!`, in as many steps as the two are apart.
    pub fn factorial_ratio(above: u64, below: u64) -> Self {
        let rising = (below + 1..=above).map(|factor| factor as f64);
        let falling = (above + 1..=below).map(|divisor| 1.0 / divisor as f64);
        rising.chain(falling).fold(Self::ONE, Mul::mul)
    }
}

impl Mul for Weight {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(self.mantissa * other.mantissa, self.exponent + other.exponent)
    }
}

impl Mul<f64> for Weight {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.mantissa * factor, self.exponent)
    }
}

impl Add for Weight {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        if self.exponent == other.exponent {
            return Self { mantissa: self.mantissa + other.mantissa, ..self };
        }
        let (small, large) =
            if self.exponent < other.exponent { (self, other) } else { (other, self) };
        if large.is_zero() {
            small
        } else if large.exponent - small.exponent == 1 {
            Self { mantissa: large.mantissa + small.mantissa / BASE, ..large }
        } else {
            large
        }
    }
}

impl AddAssign for Weight {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Weight {
    fn sum<I: Iterator<Item = Self>>(weights: I) -> Self {
        weights.fold(Self::ZERO, Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_far_past_the_range_of_a_float_keep_their_ratio() {
        let (huge, tiny) = (Weight::factorial_ratio(5000, 0), Weight::factorial_ratio(0, 4999));
        assert!(((huge * tiny).over(Weight::ONE) - 5000.0).abs() < 1e-6);
        assert!((huge.share(huge * 3.0) - 0.25).abs() < 1e-12);
    }

    #[test]
    fn the_merely_unlikely_is_never_rounded_to_certain() {
        let huge = Weight::factorial_ratio(5000, 0);
        assert!(Weight::ONE.share(huge) > 0.0);
        assert!(huge.share(Weight::ONE) < 1.0);
    }
}
