//! The parsed form of an expression, with the meaning of each step that rolling and odds share.

mod arithmetic;
mod compare;
mod pool;

pub(crate) use arithmetic::{Function, Operator, decimal};
pub(crate) use compare::{Compare, Relation};
pub(crate) use pool::{Edge, Explode, ExplodeStyle, Pool, Reroll, Select, Tally, kept_ranks};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Node {
    Whole(i64),
    /// `digits` with a point `places` from the right.
    Decimal {
        digits: i64,
        places: u32,
    },
    Dice(Pool),
    /// Rolemaster's `d100!`.
    OpenEnded,
    /// D6's `4D`. Die codes are gathered into one pool and never rolled alone.
    DieCode(u32),
    Negated(Box<Node>),
    /// Operators of one precedence, applied from left to right.
    Chain(Box<Node>, Vec<(Operator, Node)>),
    Call(Function, Vec<Node>),
    Group(Vec<Node>, Vec<Select>),
    Bracketed(Box<Node>),
    Labelled(Box<Node>, String),
}

impl Node {
    /// The first node that passes the test, in written order.
    pub fn find(&self, test: &impl Fn(&Node) -> bool) -> Option<&Node> {
        if test(self) {
            return Some(self);
        }
        match self {
            Self::Negated(inner) | Self::Bracketed(inner) | Self::Labelled(inner, _) => inner.find(test),
            Self::Chain(first, rest) => {
                first.find(test).or_else(|| rest.iter().find_map(|(_, n)| n.find(test)))
            }
            Self::Call(_, items) | Self::Group(items, _) => items.iter().find_map(|item| item.find(test)),
            _ => None,
        }
    }

    pub fn find_pool_mut(&mut self, test: &impl Fn(&Pool) -> bool) -> Option<&mut Pool> {
        match self {
            Self::Dice(pool) => test(pool).then_some(pool),
            Self::Negated(inner) | Self::Bracketed(inner) | Self::Labelled(inner, _) => {
                inner.find_pool_mut(test)
            }
            Self::Chain(first, rest) => {
                first.find_pool_mut(test).or_else(|| rest.iter_mut().find_map(|(_, n)| n.find_pool_mut(test)))
            }
            Self::Call(_, items) | Self::Group(items, _) => {
                items.iter_mut().find_map(|n| n.find_pool_mut(test))
            }
            _ => None,
        }
    }

    pub fn has_dice(&self) -> bool {
        self.find(&|node| matches!(node, Self::Dice(_) | Self::OpenEnded | Self::DieCode(_))).is_some()
    }
}
