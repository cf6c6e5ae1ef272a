//! Four sets of cells in the lanes of a vector, each of which shifts by an amount of its own.
//!
//! Vector units shift words, not sets of two words. So a byte shuffle first moves each set by whole
//! bytes, into two copies that lie a word apart. Each word of the result then comes from that pair,
//! moved down by up to 63 bits. Shifts that are that close together share the shuffle.

/// Four sets of 128 cells, one for each number of turns.
pub(crate) trait Quad: Copy {
    fn of(sets: &Sets) -> Self;
    fn splat(cells: u128) -> Self;
    fn sets(self) -> [u128; 4];
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn is_empty(self) -> bool;
    /// The cells of all four.
    fn count(self) -> usize;
    /// Each byte becomes the one of its set that `picks` names there, or 0.
    fn shuffled(self, picks: &Sets) -> Self;
    /// Each word moves down by its number of `bits`, and is filled up from that of `higher`.
    fn funnelled(self, higher: Self, bits: &Funnel) -> Self;
    /// Each set moves to the lane that has so many turns more.
    fn turned(self, turns: usize) -> Self;

    #[cfg_attr(optimised, inline(always))]
    fn shifted<const N: usize>(self, shifts: &Shifts<N>, nth: usize) -> Self {
        self.shuffled(&shifts.lower).funnelled(self.shuffled(&shifts.higher), &shifts.bits[nth])
    }
}

/// A [`Quad`] in memory.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Sets(pub(crate) [u128; 4]);

/// For each word, the bits that it moves down, and those that the next one moves up to fill it.
#[derive(Clone, Copy)]
pub(crate) struct Funnel {
    pub(crate) down: Sets,
    pub(crate) up: Sets,
    /// The lowest `down` bits.
    pub(crate) dropping: Sets,
}

/// Some shifts that share their shuffle.
pub(crate) struct Shifts<const N: usize> {
    lower: Sets,
    higher: Sets,
    bits: [Funnel; N],
}

impl<const N: usize> Shifts<N> {
    /// Each shift has an amount for each lane, and a positive one moves cells to higher bits.
    /// `None` if those of a lane lie too far apart.
    pub(crate) fn new(amounts: [[isize; 4]; N]) -> Option<Self> {
        let none = Sets([0; 4]);
        let mut shifts = Self {
            lower: none,
            higher: none,
            bits: [Funnel { down: none, up: none, dropping: none }; N],
        };
        for lane in 0..4 {
            let bytes_down = amounts.iter().map(|each| -each[lane]).min()?.div_euclid(8);
            shifts.lower.0[lane] = picks_from(bytes_down);
            shifts.higher.0[lane] = picks_from(bytes_down + 8);
            for (bits, each) in shifts.bits.iter_mut().zip(amounts) {
                let down = Some(-each[lane] - 8 * bytes_down).filter(|&down| down < 64)? as u128;
                bits.down.0[lane] = down << 64 | down;
                bits.up.0[lane] = (64 - down) << 64 | (64 - down);
                let dropping = (1 << down) - 1;
                bits.dropping.0[lane] = dropping << 64 | dropping;
            }
        }
        Some(shifts)
    }
}

/// The shuffle that fills a set with its bytes from `first` on.
fn picks_from(first: isize) -> u128 {
    const ZERO: u8 = 0x80;
    let pick = |place: usize| u8::try_from(first + place as isize).ok().filter(|&byte| byte < 16);
    u128::from_le_bytes(std::array::from_fn(|place| pick(place).unwrap_or(ZERO)))
}
