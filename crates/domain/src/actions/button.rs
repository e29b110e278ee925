//! All that never changes about an action, as an interface shows it.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_with::skip_serializing_none;
use utoipa::ToSchema;

use super::{Action, ActionKind, Aim, Form, Step, Takes, Trigger};
use crate::stats::StatBlock;

#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Button {
    pub name: String,
    pub kind: ActionKind,
    pub takes: Takes,
    /// It answers this.
    pub when: Option<Trigger>,
    pub summary: String,
    pub aims: Aim,
    /// The most that it takes. An area has no limit.
    pub targets: Option<usize>,
    /// A target may be listed again.
    pub each: bool,
    pub rolls_attack: bool,
    pub save: Option<String>,
    pub heals: bool,
    pub concentrates: bool,
    /// It has no steps but notes, so using it only spends it.
    pub manual: bool,
    pub spell_level: Option<i64>,
    /// At its usual level.
    pub costs: BTreeMap<String, u32>,
    pub legendary_cost: Option<i64>,
    /// When there is a choice.
    pub levels: Option<Vec<ButtonLevel>>,
}

#[skip_serializing_none]
#[derive(Debug, Clone, PartialEq, Eq, Serialize, ToSchema)]
pub struct ButtonLevel {
    pub level: i64,
    pub targets: Option<usize>,
    pub costs: BTreeMap<String, u32>,
    pub summary: String,
}

impl Button {
    pub fn of(action: &Action, owner: &StatBlock) -> Self {
        let (form, aims) = (&action.forms[0], action.aim());
        let costs = |form: &Form| form.costs.iter().map(|cost| (cost.name.clone(), cost.amount)).collect();
        let targets = |form: &Form| if aims == Aim::User { Some(0) } else { form.targets };
        let at_level = |form: &Form| {
            let (targets, summary) = (targets(form), form.summary());
            Some(ButtonLevel { level: form.level?, targets, costs: costs(form), summary })
        };
        let mut levels: Vec<_> = action.forms.iter().filter_map(at_level).collect();
        levels.dedup_by_key(|form| form.level);
        Self {
            name: action.name.clone(),
            kind: action.kind,
            takes: action.takes,
            when: action.when,
            summary: form.summary(),
            aims,
            targets: targets(form),
            each: action.each,
            rolls_attack: form.attack().is_some(),
            save: form.save().map(|save| save.save.to_string()),
            heals: form.steps.iter().any(|step| matches!(step, Step::Heal(_) | Step::HealLevel)),
            concentrates: form.concentrates,
            manual: form.is_only_words(),
            spell_level: action.spell_level,
            costs: costs(form),
            legendary_cost: Some(owner.legendary_cost(action)).filter(|cost| *cost > 0),
            levels: (levels.len() > 1).then_some(levels),
        }
    }
}
