//! Changes to the foes that bring the party's chance near a wanted one.

use serde::{Deserialize, Serialize};
use serde_json::json;
use utoipa::ToSchema;

use super::{Allowance, Forecast, ForecastRequest, Scenario, Spend, Targeting};
use crate::campaign::{Role, Seat, Setup};
use crate::encounter::commands::{AddCombatant, Batch, EditCombatant, OneCombatant, SetHp};
use crate::encounter::{Combatant, Command, Context, Encounter, Side, Status, execute};
use crate::game::Mechanic;
use crate::stats::StatsChange;
use crate::{Invalid, Refusal, limits};

const PROBING_FIGHTS: u32 = 600;
const FINAL_FIGHTS: u32 = 3000;
/// The kinds of foe, with the most members, whose number is tried.
const MOST_GROUPS: usize = 3;
const MOST_ADDED: i64 = 12;
/// Of the foes' hit points, in percent.
const SCALES: [i64; 31] = [
    10, 15, 20, 25, 30, 35, 40, 45, 50, 55, 60, 65, 70, 75, 80, 85, 90, 95, 100, 110, 120, 130, 140, 155,
    170, 185, 200, 250, 300, 400, 600,
];

#[derive(Debug, Clone, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct BalanceRequest {
    /// The share that is wanted, from 0 to 1.
    pub party_wins: f64,
    pub seed: Option<u64>,
    pub party_targeting: Option<Targeting>,
    pub foe_targeting: Option<Targeting>,
    pub spend: Option<Spend>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Balance {
    /// The nearest first.
    pub options: Vec<BalanceOption>,
    pub seed: u64,
    /// It ran out of time, so there may be nearer ones.
    pub stopped_early: bool,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct BalanceOption {
    pub label: String,
    /// To give one by one, or as a `batch`. None, if the fight is left as it is.
    pub commands: Vec<Command>,
    pub party_wins: f64,
    pub margin: f64,
}

#[derive(Clone, Copy, PartialEq)]
struct Change {
    group: usize,
    /// How many more of that group.
    more: i64,
    percent: i64,
}

struct Search<'a> {
    forecast: &'a Forecast<'a>,
    /// Standing foes of one kind and name that belong to no character, by index.
    groups: Vec<Vec<usize>>,
    wanted: f64,
    allowance: Allowance<'a>,
    /// Each change that was probed, with its chance and margin.
    probed: Vec<(Change, (f64, f64))>,
    stopped_early: bool,
}

const NO_CHANGE: Change = Change { group: 0, more: 0, percent: 100 };

pub fn balance(
    encounter: &Encounter,
    setup: &Setup,
    request: &BalanceRequest,
    any_seed: u64,
    allowance: Allowance<'_>,
) -> Result<Balance, Refusal> {
    let BalanceRequest { party_wins: wanted, seed, party_targeting, foe_targeting, spend } = *request;
    if !(0.0..=1.0).contains(&wanted) {
        return Err(Invalid::coded(
            "outOfRange",
            format!("The party's chance goes from 0 to 1, so it can't be {wanted}."),
        )
        .into());
    }
    let request =
        ForecastRequest { fights: FINAL_FIGHTS.into(), seed, party_targeting, foe_targeting, spend };
    let forecast = &Forecast::new(encounter, setup, request, any_seed, allowance)?;
    let Scenario { start, kind_of, .. } = &forecast.scenario;
    let can_change =
        |foe: &Combatant| foe.side == Side::Foe && foe.status == Status::Up && foe.character_id().is_none();
    let likeness = |index: usize| (kind_of[index], common_name(&start.combatants[index]));
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for index in (0..kind_of.len()).filter(|index| can_change(&start.combatants[*index])) {
        match groups.iter_mut().find(|group| likeness(group[0]) == likeness(index)) {
            Some(group) => group.push(index),
            None => groups.push(vec![index]),
        }
    }
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    let mut search = Search { forecast, groups, wanted, allowance, probed: Vec::new(), stopped_early: false };
    let mut options = Vec::new();
    for change in search.changes()? {
        let probed = search.probed.iter().find(|(tried, _)| *tried == change).map(|(_, chance)| *chance);
        let surer = search.chance(change, FINAL_FIGHTS)?;
        // When time runs out, the probe may be all that there is, or the better of the two.
        let probed = probed.filter(|_| search.stopped_early);
        if let Some((party_wins, margin)) = surer.into_iter().chain(probed).min_by(|a, b| a.1.total_cmp(&b.1))
        {
            options.push(BalanceOption {
                label: search.label(change),
                commands: search.commands(change),
                party_wins,
                margin,
            });
        }
    }
    options.sort_by(|a, b| (a.party_wins - wanted).abs().total_cmp(&(b.party_wins - wanted).abs()));
    if options.is_empty() {
        return Err(Refusal::TooSlow);
    }
    Ok(Balance { options, seed: forecast.seed, stopped_early: search.stopped_early })
}

/// Without a copy's number.
fn common_name(foe: &Combatant) -> &str {
    foe.copy_of.as_ref().unwrap_or(&foe.name)
}

impl Search<'_> {
    fn changes(&mut self) -> Result<Vec<Change>, Refusal> {
        let (all, mut changes) = (self.groups.iter().map(Vec::len).sum::<usize>() as i64, Vec::new());
        let scaled = |base: Change| SCALES.map(|percent| Change { percent, ..base });
        let room = (limits::COMBATANTS - self.forecast.whole.combatants.len()) as i64;
        let mut nearest_count: Option<(Change, f64)> = None;
        for group in 0..self.groups.len().min(MOST_GROUPS) {
            let fewest = -(self.groups[group].len() as i64).min(all - 1);
            let counts: Vec<_> =
                (fewest..=MOST_ADDED.min(room)).map(|more| Change { group, more, percent: 100 }).collect();
            let (change, miss) = self.nearest(&counts)?;
            changes.push(if change.more == 0 { NO_CHANGE } else { change });
            nearest_count = nearest_count
                .filter(|(_, least)| *least <= miss)
                .or(Some((change, miss)).filter(|_| change.more != 0))
                .or(nearest_count);
        }
        for base in [NO_CHANGE]
            .into_iter()
            .chain(nearest_count.map(|(change, _)| change))
            .filter(|_| all > 0 && !self.forecast.setup.game.has(Mechanic::WoundLevels))
        {
            changes.push(self.nearest(&scaled(base))?.0);
        }
        changes.extend(changes.is_empty().then_some(NO_CHANGE));
        Ok((0..changes.len())
            .filter(|place| !changes[..*place].contains(&changes[*place]))
            .map(|place| changes[place])
            .collect())
    }

    /// Of changes that get harder and harder, by halving. Gives how far it is from what is wanted.
    fn nearest(&mut self, changes: &[Change]) -> Result<(Change, f64), Refusal> {
        let (mut rest, mut nearest) = (changes, (changes[changes.len() / 2], f64::MAX));
        while let Some((middle, harder)) = rest[rest.len() / 2..].split_first() {
            let Some((wins, margin)) = self.chance(*middle, PROBING_FIGHTS)? else { break };
            self.probed.push((*middle, (wins, margin)));
            let miss = (wins - self.wanted).abs();
            nearest = if miss < nearest.1 { (*middle, miss) } else { nearest };
            rest = if wins > self.wanted { harder } else { &rest[..rest.len() / 2] };
        }
        Ok(nearest)
    }

    /// With its margin. `None` if there was no time for it.
    fn chance(&mut self, change: Change, fights: u32) -> Result<Option<(f64, f64)>, Refusal> {
        let (base, gm) =
            (&self.forecast.scenario, Seat { id: "gm".into(), name: String::new(), role: Role::Gm });
        let (mut random, mut count) = (fastrand::Rng::with_seed(self.forecast.seed), 0);
        let context = Context {
            setup: self.forecast.setup,
            actor: &gm,
            characters: &[],
            creature: None,
            another_is_running: false,
            faces: None,
            random: &mut || random.u64(..),
            new_id: &mut || {
                count += 1;
                format!("tried {count}")
            },
        };
        let mut start = execute(
            self.forecast.whole,
            &Command::Batch(Batch { commands: self.commands(change) }),
            context,
        )?
        .encounter;
        start.combatants.retain(super::can_be_fought);
        let copied = self.groups.get(change.group).map_or(0, |group| group[0]);
        let kind_of = start
            .combatants
            .iter()
            .map(|own| base.kind_of[base.start.index_of_key(own.key).unwrap_or(copied)])
            .collect();
        let tally = self.forecast.tally(
            &Scenario { start, kind_of, style: base.style, opening: None },
            fights,
            self.allowance,
        )?;
        self.stopped_early |= tally.fights < fights;
        Ok((tally.fights > 0).then(|| (tally.party_wins(), tally.margin())))
    }

    fn commands(&self, Change { group, more, percent }: Change) -> Vec<Command> {
        let (all, mut commands) = (&self.forecast.scenario.start.combatants, Vec::new());
        let scaled = |hp: i64| ((hp * percent + 50) / 100).clamp(1, limits::NUMBER);
        let members = self.groups.get(group).map_or(&[][..], Vec::as_slice);
        let removed = &members[members.len() - (-more).max(0) as usize..];
        for foe in self
            .groups
            .iter()
            .flatten()
            .filter(|foe| percent != 100 && !removed.contains(foe))
            .map(|index| &all[*index])
        {
            let stats = Some(StatsChange::of(json!({"maxHp": foe.stats.max_hp().map(scaled)})));
            let combatant_id = foe.id.clone();
            commands.push(Command::EditCombatant(EditCombatant {
                combatant_id,
                name: None,
                side: None,
                stats,
                character_id: None,
            }));
            commands.push(Command::SetHp(SetHp { combatant_id: foe.id.clone(), hp: scaled(foe.hp) }));
        }
        let removal =
            |index: &usize| Command::RemoveCombatant(OneCombatant { combatant_id: all[*index].id.clone() });
        commands.extend(removed.iter().map(removal));
        if let Some(model) = members.first().map(|index| &all[*index]).filter(|_| more > 0) {
            let mut stats = model.stats.written.clone();
            stats.max_hp = stats.max_hp.map(scaled);
            commands.push(Command::AddCombatant(Box::new(AddCombatant {
                name: Some(common_name(model).into()),
                stats: Some(StatsChange::of(json!(stats))),
                hidden: Some(model.hidden),
                count: Some(more),
                ..AddCombatant::default()
            })));
        }
        commands
    }

    fn label(&self, Change { group, more, percent }: Change) -> String {
        let model =
            self.groups.get(group).map(|members| &self.forecast.scenario.start.combatants[members[0]]);
        let name = model.map_or("", common_name);
        let verb = if more > 0 { "Add" } else { "Remove" };
        match (more.abs(), percent) {
            (0, 100) => "Leave it as it is".into(),
            (0, _) => format!("Give the foes {percent}% of their hit points"),
            (count, 100) => format!("{verb} {count} × {name}"),
            (count, _) => {
                format!("{verb} {count} × {name}, and give the foes {percent}% of their hit points")
            }
        }
    }
}
