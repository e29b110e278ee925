//! A roll's odds, as the API and the command line give them.

use rollwright_dice::{Odds, Outcome};
use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use crate::roll::outcome_names;

const MOST_BARS: i128 = 48;
/// Of a long distribution, this much at each end is left off the chart.
const UNCHARTED: f64 = 0.001;

#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Odds)]
pub struct OddsView {
    pub mean: f64,
    /// Each total with its chance, from the lowest. Left out of a brief reply.
    pub totals: Option<Vec<(i64, f64)>>,
    /// The chance of far tails that were cut off, which is below 1e-12.
    pub omitted: f64,
    /// Of meeting the target that was asked for, or else the one in the expression.
    pub chance: Option<f64>,
    /// For an open-ended Rolemaster roll, from the worst.
    pub outcomes: Option<Vec<OutcomeChance>>,
    /// The distribution in bars of equal width, without the farthest tails.
    pub chart: Vec<Bar>,
    /// Which reading was taken, where tools disagree.
    pub notes: Vec<String>,
    /// Where a roll that was made fell.
    pub rolled: Option<Standing>,
}

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct OutcomeChance {
    pub outcome: &'static str,
    pub label: &'static str,
    pub chance: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Bar {
    pub from: i64,
    pub to: i64,
    pub chance: f64,
    /// The part of `chance` that meets the target.
    pub meeting: f64,
    /// The chance of `from` or more.
    pub at_least: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
pub struct Standing {
    pub total: i64,
    /// The chance of a lower total.
    pub below: f64,
    /// The chance of a higher total.
    pub above: f64,
}

/// What is wanted beside the distribution.
#[derive(Debug, Clone, Copy, Default)]
pub struct OddsQuestion {
    pub at_least: Option<i64>,
    pub rolled: Option<i64>,
    /// Leaves out the list of totals, which can be long.
    pub brief: bool,
}

impl OddsView {
    /// `meets_target` is the expression's own target, if it has one.
    pub fn new(odds: &Odds, question: OddsQuestion, meets_target: impl Fn(i64) -> Option<bool>) -> Self {
        let meets = |total| question.at_least.map(|target| total >= target).or_else(|| meets_target(total));
        let standing =
            |total| Standing { total, below: odds.chance(|t| t < total), above: odds.chance(|t| t > total) };
        Self {
            mean: odds.mean(),
            totals: (!question.brief).then(|| odds.totals().to_vec()),
            omitted: odds.omitted(),
            chance: meets(0).map(|_| odds.chance(|total| meets(total) == Some(true))),
            outcomes: None,
            chart: chart(odds.totals(), question.rolled, |total| meets(total) == Some(true)),
            notes: Vec::new(),
            rolled: question.rolled.map(standing),
        }
    }
}

pub(crate) fn outcome_chances(odds: &Odds) -> Vec<OutcomeChance> {
    let with_chance = |outcome| {
        let (name, label) = outcome_names(outcome);
        OutcomeChance { outcome: name, label, chance: odds.chance(|total| Outcome::of(total) == outcome) }
    };
    Outcome::ALL.map(with_chance).into()
}

/// It always reaches as far as `marked`.
pub(crate) fn chart(totals: &[(i64, f64)], marked: Option<i64>, meets: impl Fn(i64) -> bool) -> Vec<Bar> {
    let Some((mut first, mut last)) = totals.first().zip(totals.last()).map(|(a, b)| (a.0, b.0)) else {
        return Vec::new();
    };
    if i128::from(last.abs_diff(first)) >= MOST_BARS {
        (first, last) =
            (past_tail(totals.iter()).unwrap_or(first), past_tail(totals.iter().rev()).unwrap_or(last));
    }
    let (first, last) =
        (marked.map_or(first, |total| first.min(total)), marked.map_or(last, |total| last.max(total)));
    let width = i128::from(last.abs_diff(first)) / MOST_BARS + 1;
    let place = |total: i64| (i128::from(total) - i128::from(first)).div_euclid(width);
    let edge = |place: i128| i128::from(first) + place * width;
    let bar = |place| {
        let (from, to) = (edge(place) as i64, i64::try_from(edge(place + 1) - 1).unwrap_or(i64::MAX));
        Bar { from, to, chance: 0.0, meeting: 0.0, at_least: 0.0 }
    };
    let mut bars: Vec<_> = (0..=place(last)).map(bar).collect();
    let (mut at_least, mut rest) = (0.0, totals.iter().rev().peekable());
    for bar in bars.iter_mut().rev() {
        while let Some((total, chance)) = rest.next_if(|(total, _)| *total >= bar.from) {
            at_least += chance;
            if *total <= bar.to {
                bar.chance += chance;
                bar.meeting += if meets(*total) { *chance } else { 0.0 };
            }
        }
        bar.at_least = f64::min(at_least, 1.0);
    }
    bars
}

fn past_tail<'a>(mut totals: impl Iterator<Item = &'a (i64, f64)>) -> Option<i64> {
    let mut passed = 0.0;
    let is_past = |(_, chance): &&(i64, f64)| {
        passed += chance;
        passed > UNCHARTED
    };
    totals.find(is_past).map(|(total, _)| *total)
}
