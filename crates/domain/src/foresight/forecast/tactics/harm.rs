//! What some damage is worth, by the hit points that its target has left.

const MOST_ENTRIES: i64 = 256;

#[derive(Default, Clone)]
pub(in crate::foresight::forecast) struct HarmTable {
    /// Each entry stands for two to this power of hit points.
    shift: u32,
    worths: Vec<f32>,
    /// For any more than the damage can reach.
    whole: f32,
}

impl HarmTable {
    /// Damage beyond the target's hit points is worth nothing, and dropping it `drop_worth` more.
    pub fn new(damage: &[(i64, f64)], scale: f32, drop_worth: f32) -> Self {
        let Some(most) = damage.iter().map(|(amount, _)| *amount).max().filter(|most| *most > 0) else {
            return Self::default();
        };
        let shift = (most / MOST_ENTRIES).checked_ilog2().map_or(0, |bits| bits + 1);
        let worth = |entry: i64| {
            let hp = (entry << shift).max(1);
            let of =
                |amount: i64| amount.min(hp) as f32 * scale + if amount >= hp { drop_worth } else { 0.0 };
            damage.iter().map(|(amount, chance)| of(*amount) * *chance as f32).sum()
        };
        let beyond = (most >> shift) + 1;
        Self { shift, worths: (0..=beyond).map(worth).collect(), whole: worth(beyond) }
    }

    #[inline]
    pub fn at(&self, hp: i64) -> f32 {
        self.worths.get((hp >> self.shift) as usize).copied().unwrap_or(self.whole)
    }

    pub fn most(&self) -> f32 {
        self.worths.iter().copied().fold(0.0, f32::max)
    }

    pub fn is_never_below(&self, other: &Self) -> bool {
        let hps = |table: &Self| {
            let shift = table.shift;
            (0..table.worths.len() as i64).map(move |entry| entry << shift)
        };
        hps(self).chain(hps(other)).all(|hp| self.at(hp) >= other.at(hp) - 1e-4)
    }
}
