use crate::Error;
use crate::ratio::Ratio;

pub(crate) fn decimal(digits: i64, places: u32) -> Result<Ratio, Error> {
    Ratio::new(digits.into(), 10i128.pow(places))
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operator {
    Plus,
    Minus,
    Times,
    Over,
}

impl Operator {
    #[inline]
    pub fn apply(self, left: Ratio, right: Ratio) -> Result<Ratio, Error> {
        match self {
            Self::Plus => left.plus(right),
            Self::Minus => left.plus(right.negated()?),
            Self::Times => left.times(right),
            Self::Over => left.over(right),
        }
    }

    pub fn is_additive(self) -> bool {
        matches!(self, Self::Plus | Self::Minus)
    }

    pub fn symbol(self) -> char {
        match self {
            Self::Plus => '+',
            Self::Minus => '-',
            Self::Times => '*',
            Self::Over => '/',
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Function {
    Floor,
    Ceil,
    Round,
    Abs,
    Min,
    Max,
}

impl Function {
    pub const ALL: [Self; 6] = [Self::Floor, Self::Ceil, Self::Round, Self::Abs, Self::Min, Self::Max];

    pub fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Ceil => "ceil",
            Self::Round => "round",
            Self::Abs => "abs",
            Self::Min => "min",
            Self::Max => "max",
        }
    }

    pub fn takes_many(self) -> bool {
        matches!(self, Self::Min | Self::Max)
    }

    /// The result for the first argument alone.
    pub fn of(self, value: Ratio) -> Result<Ratio, Error> {
        Ok(match self {
            Self::Floor => Ratio::whole(value.floor()),
            Self::Ceil => Ratio::whole(value.ceil()),
            Self::Round => Ratio::whole(value.round()),
            Self::Abs if value < Ratio::ZERO => value.negated()?,
            Self::Abs | Self::Min | Self::Max => value,
        })
    }

    /// Takes one more argument of `min` or `max` into account.
    pub fn fold(self, so_far: Ratio, next: Ratio) -> Ratio {
        if self == Self::Min { so_far.min(next) } else { so_far.max(next) }
    }
}
