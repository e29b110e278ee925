//! An attack as a pure plan: what is rolled, and what each result means. Play and forecasts roll the
//! plan; advice computes it.

use std::ops::RangeInclusive;

use rollwright_dice::{Expression, Landing, Term, Throw};
use smallvec::SmallVec;

use super::answers::Given;
use super::deed::Deed;
use super::mechanics::against_tables::Lookup;
use crate::actions::{Attack, AttackKind, DamagePart, Drain, Only, Step, Touches};
use crate::campaign::Setup;
use crate::encounter::sources::{Terms, listed};
use crate::encounter::{AttackOutcome, Combatant, Luck};
use crate::keyword::Keyword;
use crate::modifiers::RollKind;

#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    pub attacker: &'a Combatant,
    pub target: &'a Combatant,
    pub attack: &'a Attack,
    pub deed: &'a Deed<'a>,
    pub setup: &'a Setup,
}

/// A part of some damage, with the type that it has this time.
#[derive(Clone, Copy)]
pub(crate) struct Part<'a> {
    pub roll: &'a Expression,
    pub damage_type: Option<&'a Keyword>,
    drain: Option<Drain>,
}

pub(crate) type Parts<'a> = SmallVec<[Part<'a>; 4]>;

/// What answers take off a hit's damage.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Lessening {
    /// Halves each part, and then comes off the first.
    pub shield: Option<i64>,
    /// Comes off before resistances.
    pub less: i64,
    /// How often what is left after resistances is halved.
    pub halvings: u8,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Dealt {
    pub total: i64,
    /// What the one who dealt it regains.
    pub drained: i64,
}

impl<'a> Part<'a> {
    /// `first` is the type of the attack that it follows.
    #[inline]
    pub fn after(part: &'a DamagePart, first: Option<&'a Keyword>) -> Self {
        Self { roll: &part.roll, damage_type: part.type_after(first), drain: part.drain }
    }

    #[inline(always)]
    pub fn add_all(more: &'a [DamagePart], first: Option<&'a Keyword>, parts: &mut Parts<'a>) {
        for part in more {
            parts.push(Self::after(part, first));
        }
    }
}

/// What a blow's first part is modified by.
pub(crate) struct DamageModifiers<'a> {
    prompt: &'a [Term<'a>],
    late: &'a [Term<'a>],
}

impl<'a> DamageModifiers<'a> {
    /// Those that are rolled with the part at `place`.
    #[inline]
    pub fn added_to(&self, place: usize) -> impl Iterator<Item = Term<'a>> + Clone + use<'a> {
        listed(if place == 0 { self.prompt } else { &[] })
    }

    /// Those that are rolled after every part, and then added to the first.
    #[inline]
    pub fn late(&self) -> impl Iterator<Item = (&'a Expression, &'a str)> + use<'a> {
        listed(self.late).filter_map(|term| match term {
            Term::Dice(dice, source) => Some((dice, source)),
            Term::Number(..) => None,
        })
    }
}

impl<'a> Plan<'a> {
    #[inline]
    pub fn kind(&self) -> AttackKind {
        AttackKind { ranged: self.attack.ranged, magic: self.deed.magic }
    }

    /// The target's, with its modifiers.
    #[inline(always)]
    pub fn defense(&self) -> Option<i64> {
        let base =
            self.target.base_defense().or_else(|| self.setup.game.file.attack_rule.tables.map(|_| 0))?;
        Some(base + self.target.defense_bonus(Some((self.attacker.key, self.attack.ranged)), self.setup))
    }

    /// It keeps its modifiers in `terms`, which starts empty.
    #[inline(always)]
    pub fn attack_roll<'t>(
        &self,
        terms: &'t mut Terms<'a>,
    ) -> Throw<'t, impl Iterator<Item = Term<'t>> + Clone + use<'t>> {
        if let Some(bonus) = self.deed.bonus {
            terms.push(bonus.term("bonus"));
        }
        self.attacker.add_terms(RollKind::Attack, Some(self.kind()), self.setup, terms);
        let is_swayed =
            self.attacker.may_touch(Touches::OWN_ATTACKS) || self.target.may_touch(Touches::ATTACKS_ON_IT);
        let luck = if is_swayed { self.sway(terms) } else { Luck::of(self.deed.mode) };
        let throw = self.attack.roll.throw().advantage(luck.advantage).disadvantage(luck.disadvantage);
        throw.plus(listed(terms))
    }

    #[inline(never)]
    fn sway(self, terms: &mut Terms<'a>) -> Luck {
        for term in [self.target.exposure(), self.attacker.doubling(self.attack)].into_iter().flatten() {
            terms.push(term);
        }
        self.attacker.luck_attacking(Some(self.target), self.kind(), self.deed.mode)
    }

    /// What an attack roll means, before any answer.
    #[inline(always)]
    pub fn judge(&self, landing: Landing) -> AttackOutcome {
        match self.setup.game.file.attack_rule.tables {
            Some(_) => self.judge_by_tables(landing),
            None => self.judge_by_defense(landing),
        }
    }

    /// The first faces that may be judged unlike the others.
    pub fn telling_faces(&self) -> Vec<RangeInclusive<i64>> {
        let rule = &self.setup.game.file.attack_rule;
        let naturals =
            rule.natural_hit.into_iter().chain(rule.natural_miss).map(|face| face.into()..=face.into());
        let table = self.attack.table_in(self.setup).map(|place| &self.setup.tables.all()[place]);
        let unmodified = table.into_iter().flat_map(|table| table.unmodified_faces().cloned());
        naturals.chain(rule.tables.map(|_| i64::MIN..=self.attack.fumble_range)).chain(unmodified).collect()
    }

    #[inline]
    pub fn first_type(&self) -> Option<&'a Keyword> {
        self.attack.damage.first()?.damage_type.as_ref()
    }

    /// The attack's own or its table's hits, those that were asked for, those of effects, and then those that
    /// answers `joined` to it.
    #[inline(always)]
    pub fn add_parts(&self, lookup: Option<Lookup>, joined: &'a [Given], parts: &mut Parts<'a>) {
        let first = self.first_type();
        match lookup {
            None => Part::add_all(&self.attack.damage, first, parts),
            Some(lookup) => {
                let hits = lookup.result(self.setup).hits.as_ref();
                parts.extend(hits.map(|roll| Part { roll, damage_type: first, drain: None }));
            }
        }
        let has_more = self.deed.extra_damage.len() + joined.len() > 0
            || self.attacker.may_touch(Touches::DAMAGE_PARTS)
            || self.target.effects.touch().contains(Touches::DAMAGE_PARTS);
        if has_more {
            self.add_later_parts(joined, parts);
        }
    }

    #[inline(never)]
    fn add_later_parts(self, joined: &'a [Given], parts: &mut Parts<'a>) {
        let mut add = |more| Part::add_all(more, self.first_type(), parts);
        let covers = |only: Option<Only>| only.is_none_or(|only| only.covers_own(Some(self.kind())));
        add(self.deed.extra_damage);
        for effect in self.attacker.bears().filter(|effect| covers(effect.only)) {
            add(&effect.extra_damage);
        }
        for mark in self.target.effects.iter().filter(|mark| mark.source == Some(self.attacker.key)) {
            add(if covers(mark.definition.only) { &mark.definition.mark_damage } else { &[] });
        }
        for step in joined.iter().flat_map(|given| &given.form().steps) {
            if let Step::Damage(more) = step {
                add(more);
            }
        }
    }

    pub fn parts(&self, lookup: Option<Lookup>, joined: &'a [Given]) -> Parts<'a> {
        let mut parts = Parts::new();
        self.add_parts(lookup, joined, &mut parts);
        parts
    }

    /// It keeps them in `terms`, which starts empty.
    #[inline(always)]
    pub fn damage_modifiers<'t>(&self, parts: &[Part<'a>], terms: &'t mut Terms<'a>) -> DamageModifiers<'t> {
        self.attacker.add_terms(RollKind::Damage, Some(self.kind()), self.setup, terms);
        let prompt = match parts {
            [first, _, ..] if !terms.is_empty() => put_late_ones_last(terms, first.roll.is_die_code()),
            _ => terms.len(),
        };
        let (prompt, late) = terms.split_at(prompt);
        DamageModifiers { prompt, late }
    }

    /// What is left of a rolled part after its minimum and any block.
    #[inline]
    pub fn after_block(place: usize, rolled: i64, shield: Option<i64>) -> i64 {
        let part = rolled.max(i64::from(place == 0));
        match shield {
            Some(shield) if place == 0 => (part / 2 - shield).max(0),
            Some(_) => part / 2,
            None => part,
        }
    }

    /// What is left of the first part after the target's soak roll.
    #[inline]
    pub fn after_soak(part: i64, soaked: i64) -> i64 {
        (part - soaked.max(0)).max(0)
    }
}

impl Lessening {
    /// Takes as much of `less` as it can off the damage of one type.
    #[inline]
    pub fn absorb(&mut self, amount: i64) -> i64 {
        let absorbed = self.less.min(amount);
        self.less -= absorbed;
        amount - absorbed
    }

    #[inline]
    pub fn halve(self, total: i64) -> i64 {
        total >> self.halvings.min(62)
    }
}

/// A modifier's own dice must come after those of later parts. Gives how many modifiers needn't wait.
#[inline(never)]
fn put_late_ones_last(terms: &mut [Term<'_>], is_pool: bool) -> usize {
    let waits = |term: &Term<'_>| matches!(term, Term::Dice(dice, _) if !(is_pool && dice.is_die_code()));
    terms.sort_by_key(waits);
    terms.partition_point(|term| !waits(term))
}

/// Each damage type with the places of its parts, since a resistance halves all damage of its type at once.
#[inline]
pub(crate) fn type_groups<'a, 'p>(
    parts: &'p [Part<'a>],
) -> impl Iterator<Item = (Option<&'a Keyword>, impl Iterator<Item = usize> + Clone + 'p)> + 'p {
    parts.iter().enumerate().filter_map(move |(first, &Part { damage_type, .. })| {
        let places = (first..parts.len()).filter(move |place| parts[*place].damage_type == damage_type);
        parts[..first]
            .iter()
            .all(|earlier| earlier.damage_type != damage_type)
            .then_some((damage_type, places))
    })
}

/// The sum of what `each` makes of the damage of each type.
#[inline(always)]
pub(crate) fn by_type(
    parts: &[Part<'_>],
    amounts: &[i64],
    mut each: impl FnMut(Option<&Keyword>, i64) -> i64,
) -> Dealt {
    let mut dealt = Dealt::default();
    let mut add = |taken: i64, drain| {
        dealt.total += taken;
        dealt.drained += match drain {
            Some(Drain::All) => taken,
            Some(Drain::Half) => taken / 2,
            None => 0,
        };
    };
    if let ([only], [amount]) = (parts, amounts) {
        add(each(only.damage_type, *amount), only.drain);
    } else {
        for (damage_type, mut places) in type_groups(parts) {
            let taken = each(damage_type, places.clone().map(|place| amounts[place]).sum());
            add(taken, places.find_map(|place| parts[place].drain));
        }
    }
    dealt
}
