//! Rolling a skill, or what was typed into the dice box.

use rollwright_dice::{FaceList, Options, Random};
use rollwright_domain::campaign::Table;
use rollwright_domain::character::Character;
use rollwright_domain::check::Check;
use rollwright_domain::encounter::{Encounter, Phase};
use rollwright_domain::ids::{CampaignId, SkillId};
use rollwright_domain::log::{RollEntry, Visibility};
use rollwright_domain::modifiers::RollKind;
use rollwright_domain::roll::{Mode, RollResult};
use rollwright_domain::skill::SkillInput;
use rollwright_domain::{Invalid, limits};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::ports::Thing;
use crate::scope::Scope;
use crate::{Caller, Error, Json, Result, random_word};

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SkillRoll {
    pub visibility: Visibility,
    /// Rolemaster only: from −1000 to 1000, for this one roll.
    pub situational_modifier: Option<i64>,
    pub mode: Option<Mode>,
    /// Of real dice, in the order rolled.
    pub faces: Option<Vec<i64>>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FreeRoll {
    pub expression: String,
    pub visibility: Visibility,
    /// Of real dice, in the order rolled.
    pub faces: Option<Vec<i64>>,
    /// The skill that this adjusts for one roll. Its name, options and effects apply.
    pub skill_id: Option<SkillId>,
    pub label: Option<String>,
}

/// What is about to be rolled, with all that bears on it.
pub(crate) struct Prepared {
    text: String,
    options: Options,
    mode: Option<Mode>,
    label: Option<String>,
    character: Option<Character>,
    fight: Option<Encounter>,
    table: Table,
}

impl Prepared {
    pub(crate) fn check(&self) -> std::result::Result<Check<'_>, Invalid> {
        let combatant =
            self.fight.as_ref().zip(self.character.as_ref()).and_then(|(fight, c)| fight.playing(&c.id));
        let terms = combatant.into_iter().flat_map(|combatant| combatant.terms(RollKind::Skill, &self.table));
        Ok(Check::new(&self.text, &self.options, self.mode)?.with_terms(terms.collect(), self.table.ruleset))
    }
}

fn roll(check: &Check<'_>, faces: Option<&[i64]>) -> std::result::Result<RollResult, Invalid> {
    let Some(faces) = faces else { return check.roll(&mut Random::new(random_word)) };
    let mut faces = FaceList::new(faces);
    let result = check.roll(&mut faces)?;
    faces.finish()?;
    Ok(result)
}

impl Scope<'_> {
    pub(crate) async fn prepare_skill(
        &mut self,
        id: &SkillId,
        situational: Option<i64>,
        mode: Option<Mode>,
    ) -> Result<Prepared> {
        let (character, skill) = self.own_skill(id).await?;
        self.prepare(character, skill.details, situational, mode).await
    }

    pub(crate) async fn prepare(
        &mut self,
        character: Character,
        skill: SkillInput,
        situational: Option<i64>,
        mode: Option<Mode>,
    ) -> Result<Prepared> {
        let table = self.campaign.table.clone();
        let mut options = skill.options(table.ruleset);
        options.situational = situational.unwrap_or(0);
        let fight = self.fight_under_way().await?.filter(|fight| fight.phase == Phase::Running);
        let (text, label) = (skill.expression, Some(skill.name));
        Ok(Prepared { text, options, mode, label, character: Some(character), fight, table })
    }

    pub(crate) async fn prepare_text(&mut self, text: String, skill: Option<&SkillId>) -> Result<Prepared> {
        if let Some(skill) = skill {
            return Ok(Prepared { text, ..self.prepare_skill(skill, None, None).await? });
        }
        let table = self.campaign.table.clone();
        Ok(Prepared {
            text,
            options: table.ruleset.options(),
            mode: None,
            label: None,
            character: None,
            fight: None,
            table,
        })
    }

    pub(crate) async fn log_roll(
        &mut self,
        prepared: Prepared,
        visibility: Visibility,
        faces: Option<&[i64]>,
    ) -> Result<Json> {
        self.check_may_type(faces)?;
        let check = prepared.check()?;
        let rolled =
            roll(&check, faces).map_err(|invalid| Invalid { purpose: prepared.label.clone(), ..invalid });
        let (result, recipe) = (rolled?, check.recipe());
        let Prepared { label, character, .. } = prepared;
        let (character_name, physical) =
            (character.as_ref().map(|c| c.name.clone()), faces.is_some_and(|f| !f.is_empty()));
        let entry =
            RollEntry { label, character_name, visibility, physical, reveal_of: None, recipe, result };
        let entry = self.append(entry.readings(&self.seat, character.as_ref())).await?;
        entry.readings.for_audience(&self.seat.audience()).cloned().ok_or(Error::Crashed)
    }
}

impl Caller {
    /// Gives the log's entry, as the roller may read it.
    pub async fn roll_skill(&self, id: SkillId, roll: SkillRoll) -> Result<Json> {
        let rolled = self.write_once(Thing::Skill(id.clone()), roll, move |scope, roll| {
            Box::pin(async move {
                let prepared = scope.prepare_skill(&id, roll.situational_modifier, roll.mode).await?;
                scope.log_roll(prepared, roll.visibility, roll.faces.as_deref()).await
            })
        });
        rolled.await
    }

    /// Gives the log's entry, as the roller may read it.
    pub async fn roll(&self, campaign: CampaignId, roll: FreeRoll) -> Result<Json> {
        let rolled = self.write_once(Thing::Campaign(campaign), roll, move |scope, roll| {
            Box::pin(async move {
                let mut prepared = scope.prepare_text(roll.expression, roll.skill_id.as_ref()).await?;
                prepared.label =
                    limits::optional_name("A label", &roll.label.unwrap_or_default())?.or(prepared.label);
                scope.log_roll(prepared, roll.visibility, roll.faces.as_deref()).await
            })
        });
        rolled.await
    }
}
