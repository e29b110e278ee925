//! Writes an expression back as notation.

use std::fmt::{Display, Formatter, Result};

use crate::Expression;
use crate::tree::{Compare, ExplodeStyle, Node, Pool, Relation, Select};

impl Display for Expression {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "{}", self.root)?;
        if f.alternate() {
            return Ok(());
        }
        if let Some(target) = self.target {
            write!(f, " {} {}", target.relation, target.point)?;
        }
        self.comment.as_ref().map_or(Ok(()), |comment| write!(f, " # {comment}"))
    }
}

impl Display for Node {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::Whole(number) => write!(f, "{number}"),
            Self::Decimal { digits, places } => {
                let (scale, width) = (10i64.pow(*places), *places as usize);
                write!(f, "{}.{:0width$}", digits / scale, digits % scale)
            }
            Self::Dice(pool) => write!(f, "{pool}"),
            Self::OpenEnded => f.write_str("d100!"),
            Self::DieCode(dice) => write!(f, "{dice}D"),
            Self::Negated(inner) => write!(f, "-{inner}"),
            Self::Chain(first, rest) => {
                write!(f, "{first}")?;
                rest.iter().try_for_each(|(operator, node)| write!(f, "{}{node}", operator.symbol()))
            }
            Self::Call(function, arguments) => write!(f, "{}({})", function.name(), Commas(arguments)),
            Self::Group(items, selects) => {
                write!(f, "{{{}}}", Commas(items))?;
                selects.iter().try_for_each(|select| write!(f, "{select}"))
            }
            Self::Bracketed(inner) => write!(f, "({inner})"),
            Self::Labelled(inner, label) => write!(f, "{inner}[{label}]"),
        }
    }
}

struct Commas<'a>(&'a [Node]);

impl Display for Commas<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        (0..)
            .zip(self.0)
            .try_for_each(|(index, node)| write!(f, "{}{node}", if index == 0 { "" } else { "," }))
    }
}

impl Display for Pool {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        write!(f, "{}{}", self.count, self.die)?;
        if let Some(reroll) = self.reroll {
            write!(f, "{}{}", if reroll.once { "ro" } else { "rr" }, reroll.on)?;
        }
        if let Some(explode) = self.explode {
            f.write_str(match explode.style {
                ExplodeStyle::Separate => "!",
                ExplodeStyle::Compound => "!!",
                ExplodeStyle::Penetrate => "!p",
            })?;
            if explode.on != Compare::equal_to(self.die.highest().into()) {
                write!(f, "{}", explode.on)?;
            }
        }
        for (name, bound) in [("min", self.min), ("max", self.max)] {
            bound.map_or(Ok(()), |bound| write!(f, "{name}{bound}"))?;
        }
        self.selects.iter().try_for_each(|select| write!(f, "{select}"))?;
        if let Some(tally) = self.tally {
            write!(f, "cs{}", tally.success)?;
            tally.failure.map_or(Ok(()), |failure| write!(f, "f{failure}"))?;
        }
        Ok(())
    }
}

impl Display for Select {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self {
            Self::KeepHighest(count) => write!(f, "kh{count}"),
            Self::KeepLowest(count) => write!(f, "kl{count}"),
            Self::DropHighest(count) => write!(f, "dh{count}"),
            Self::DropLowest(count) => write!(f, "dl{count}"),
        }
    }
}

impl Display for Compare {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match self.relation {
            Relation::Equal if self.point >= 0 => write!(f, "{}", self.point),
            relation => write!(f, "{relation}{}", self.point),
        }
    }
}

impl Display for Relation {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(match self {
            Self::Equal => "=",
            Self::Below => "<",
            Self::AtMost => "<=",
            Self::Above => ">",
            Self::AtLeast => ">=",
        })
    }
}
