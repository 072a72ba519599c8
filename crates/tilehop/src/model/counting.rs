//! Counting arrangements.

/// The ways to put items in a row, where each of `sizes` counts items that are alike. It is exact
/// below 2^50, and infinite past the range of the type.
pub(crate) fn arrangements(sizes: impl IntoIterator<Item = usize>) -> f64 {
    let mut placed = 0;
    let mut count = 1.0;
    for size in sizes {
        // Choosing places for the smaller of the two sets makes a short product that only grows.
        let fewer = size.min(placed);
        let more = size.max(placed);
        count = (1..=fewer).fold(count, |count: f64, at| (count * (more + at) as f64 / at as f64).round());
        placed += size;
    }
    count
}

/// Whether the permutation that takes each index to `images[index]` is odd.
pub(crate) fn is_odd_permutation(mut images: Vec<usize>) -> bool {
    let mut is_odd = false;
    for at in 0..images.len() {
        while let image = images[at]
            && image != at
        {
            images.swap(at, image);
            is_odd = !is_odd;
        }
    }
    is_odd
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_exact() {
        assert_eq!(arrangements([]), 1.0);
        assert_eq!(arrangements([1; 16]), 20_922_789_888_000.0);
        assert_eq!(arrangements([12, 0, 1, 12]), 67_603_900.0);
        assert_eq!(arrangements([3, 65_533]), 46_910_348_656_640.0);
        assert_eq!(arrangements([1; 200]), f64::INFINITY);
    }
}
