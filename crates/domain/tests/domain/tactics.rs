use rollwright_domain::foresight::{Allowance, Forecast, balance, best_moves};
use serde_json::{Value, json};

use crate::foresight::{party, sure};
use crate::table::{Fight, fight, fighter, merged};

const UNHURRIED: Allowance<'static> = Allowance { threads: 1, should_stop: &|| false };

impl Fight {
    /// Without its range, stances and stories, which take several times as long.
    pub fn forecast_as_it_stands(&self, request: Value) -> Value {
        let forecast = Forecast::new(
            &self.encounter,
            &self.campaign.setup,
            serde_json::from_value(request).unwrap(),
            1,
            UNHURRIED,
        );
        json!(forecast.unwrap().as_things_stand(UNHURRIED).unwrap())
    }

    /// The whole of its typical fight.
    fn story(&self) -> String {
        self.forecast(json!({"fights": 9}))["stories"][0]["rounds"].to_string()
    }
}

fn with(base: Value, actions: Value) -> Value {
    merged(base, json!({"actions": actions, "resources": [{"name": "Charge", "max": 4}]}))
}

fn bolt() -> Value {
    json!({"name": "Bolt", "costs": {"Charge": 1}, "steps": [{"damage": [{"roll": "10"}]}]})
}

#[test]
fn the_party_spends_as_it_is_told_and_the_report_says_what_that_cost() {
    let fight = party(&[("Ada", with(sure(100, 5), json!([bolt()])))]).with("Ogre", sure(60, 1)).started();
    for (spend, spent, lost) in
        [("freely", json!(4.0), 0.07), ("sparingly", json!(2.0), 0.09), ("nothing", Value::Null, 0.11)]
    {
        let report = fight.forecast(json!({"fights": 2, "spend": spend}));
        assert_eq!((&report["spent"][0]["mean"], &report["hpLost"]), (&spent, &json!(lost)), "{spend}");
    }
}

#[test]
fn nobody_recasts_a_buff_breaks_a_better_spell_or_heals_the_unhurt() {
    let buff = |name: &str, damage: i64| json!({"name": name, "takes": "bonus", "steps": [{"effect": {"name": name, "concentration": true, "modifiers": {"damage": damage}}}]});
    let actions = json!([buff("Little", 1), buff("Great", 4), {"name": "Mend", "takes": "bonus", "steps": [{"heal": 5}]}]);
    let story = party(&[("Ada", with(sure(20, 1), actions))])
        .with("Post", json!({"attacks": [], "defense": 1}))
        .started()
        .story();
    assert_eq!(
        ["uses Great", "uses Little", "uses Mend"].map(|words| story.matches(words).count()),
        [1, 0, 0],
        "{story}"
    );
}

#[test]
fn the_fallen_are_healed_first_and_the_held_are_not_held_again() {
    let hold = json!({"name": "Hold", "steps": [{"effect": {"name": "Stunned", "lasts": {"of": "bearer", "edge": "end", "turns": 4}}}]});
    let mend = json!({"name": "Mend", "takes": "bonus", "steps": [{"heal": 5}]});
    let mut fight = party(&[("Ada", with(sure(20, 1), json!([hold, mend]))), ("Bram", sure(20, 5))])
        .with("Ogre", sure(18, 9))
        .started();
    fight.hurt("Ada", 6);
    fight.hurt("Bram", 20);
    let story = fight.story();
    assert!(story.contains("Ada uses Mend. Bram is healed by 5. Bram is back up. Ada uses Hold."), "{story}");
    assert_eq!(story.matches("uses Hold").count(), 1, "{story}");
}

#[test]
fn answers_granted_actions_extra_actions_and_lairs_are_played_and_the_prone_stand_up() {
    let jab = json!({"name": "Jab", "takes": "bonus", "steps": [{"damage": [{"roll": "5"}]}]});
    let ada = json!([
        {"name": "Summon", "takes": "bonus", "targets": 0, "costs": {"Charge": 1}, "steps": [{"effect": {"name": "Blade", "grants": [jab]}}]},
        {"name": "Surge", "takes": "free", "targets": 0, "costs": {"Charge": 1}, "steps": [{"extraAction": true}]},
        {"name": "Roll", "takes": "reaction", "when": "hit", "steps": [{"reduce": "half"}]},
        {"name": "Darts", "takes": "free", "targets": 2, "each": true, "steps": [{"damage": [{"roll": "1"}]}]},
    ]);
    let quake = json!([{"name": "Quake", "takes": "lair", "steps": [{"damage": [{"roll": "1"}]}, {"effect": {"name": "Prone"}}]}]);
    let story =
        party(&[("Ada", with(sure(90, 4), ada))]).with("Ogre", with(sure(70, 4), quake)).started().story();
    for words in
        ["uses Jab", "uses Surge. Ada hits", "answers with Roll", "uses Darts", "uses Quake", "Prone ends"]
    {
        assert!(story.contains(words), "{words}: {story}");
    }
}

#[test]
fn it_says_who_drops_who_dies_and_what_has_no_steps() {
    let words = json!([{"name": "Howl", "steps": [{"note": "All flee."}]}]);
    let ogre =
        merged(with(sure(50, 10), words), json!({"spellcasting": {"spells": ["Light", "Grim Secret"]}}));
    let report = party(&[("Ada", sure(10, 1))]).with("Ogre", ogre).started().forecast(json!({}));
    assert_eq!(
        report["unmodelled"],
        json!([{"combatantId": "Ogre", "name": "Howl"}, {"combatantId": "Ogre", "name": "Grim Secret"}])
    );
    // Left alone, 40.5% of the dying die.
    assert!(
        report["anyoneDown"] == 1.0 && (0.33..0.48).contains(&report["anyoneDies"].as_f64().unwrap()),
        "{report}"
    );
}

#[test]
fn the_best_move_is_the_best_for_its_own_side() {
    let fight = party(&[("Ada", with(sure(9, 1), json!([bolt()])))])
        .with("Rat", sure(1, 1))
        .with("Ogre", sure(10, 9))
        .started();
    let moves = |who: &str| {
        let request = serde_json::from_value(json!({"combatantId": who})).unwrap();
        json!(best_moves(&fight.encounter, &fight.campaign.setup, &request, 1, UNHURRIED).unwrap())["moves"]
            .take()
    };
    let best = &moves("Ada")[0];
    assert_eq!(json!([best["action"], best["targetIds"], best["partyWins"]]), json!(["Bolt", ["Ogre"], 1.0]));
    let shares: Vec<_> =
        moves("Ogre").as_array().unwrap().iter().map(|one| one["partyWins"].as_f64().unwrap()).collect();
    assert!(!shares.is_empty() && shares.is_sorted());
}

#[test]
fn balancing_gives_commands_that_bring_the_fight_where_it_says() {
    let mut fight = fight([])
        .joined_by("Ada", json!({"side": "party", "stats": merged(fighter(), json!({"defense": 1}))}))
        .joined_by("Rat", json!({"count": 3, "stats": sure(9, 4)}));
    let request = serde_json::from_value(json!({"partyWins": 0.8})).unwrap();
    let options =
        json!(balance(&fight.encounter, &fight.campaign.setup, &request, 1, UNHURRIED).unwrap())["options"]
            .take();
    assert!(options.as_array().unwrap().len() > 1);
    fight.run("batch", json!({"commands": options[0]["commands"]}));
    let wins = fight.forecast_as_it_stands(json!({"fights": 3000}))["partyWins"].as_f64().unwrap();
    assert!(options[0]["partyWins"] == wins && (wins - 0.8).abs() < 0.07, "{wins}: {options}");
}

#[test]
fn an_action_with_no_expected_targets_is_left_out_and_named() {
    let banish = json!([{"name": "Banish", "targets": "area", "expectedTargets": 0, "steps": [{"damage": [{"roll": "99"}]}]}]);
    let fight = party(&[("Ada", with(sure(10, 1), banish))]).with("Ogre", sure(50, 10)).started();
    let report = fight.forecast(json!({"fights": 9}));
    assert_eq!(report["partyWins"], 0.0);
    assert_eq!(report["unmodelled"], json!([{"combatantId": "Ada", "name": "Banish"}]));
}

#[test]
fn a_told_fight_goes_on_from_the_present_round() {
    let mut fight = party(&[("Ada", sure(10, 1))]).with("Ogre", sure(50, 4)).started();
    fight.encounter.round = 3;
    assert_eq!(fight.forecast(json!({"fights": 9}))["stories"][0]["rounds"][1]["round"], 4);
}

#[test]
fn the_range_is_in_order_even_where_picking_on_the_weakest_backfires() {
    let mend = json!([{"name": "Mend", "takes": "bonus", "steps": [{"heal": "1d4+3"}]}]);
    let fight = party(&[("Ada", fighter()), ("Bo", with(fighter(), mend))]);
    let report = fight.with("Orc", fighter()).with("Ogre", fighter()).forecast(json!({"fights": 1000}));
    assert!(report["range"]["low"].as_f64() < report["range"]["high"].as_f64(), "{}", report["range"]);
}

#[test]
fn balancing_tells_foes_with_the_same_numbers_apart_by_name() {
    let fight = party(&[("Ada", sure(9, 9))])
        .joined_by("Tough", json!({"count": 2, "stats": sure(9, 4)}))
        .joined_by("Drone", json!({"count": 6, "stats": sure(9, 4)}));
    let request = serde_json::from_value(json!({"partyWins": 0.98})).unwrap();
    let options = balance(&fight.encounter, &fight.campaign.setup, &request, 1, UNHURRIED).unwrap().options;
    let removals: Vec<_> = options.iter().filter(|option| option.label.starts_with("Remove")).collect();
    assert!(!removals.is_empty());
    for option in removals {
        let commands = json!(option.commands);
        let removed = commands.as_array().unwrap().iter().filter(|one| one["type"] == "removeCombatant");
        for command in removed {
            let foe = fight.encounter.combatant(&command["combatantId"].as_str().unwrap().into()).unwrap();
            assert!(option.label.contains(&foe.name[..5]), "{}: {}", option.label, foe.name);
        }
    }
}

#[test]
fn a_multiattack_is_tried_on_each_target_and_its_blows_alone_only_once() {
    let numb = json!([{"effect": {"name": "Numb", "modifiers": {"damage": -1}}}]);
    let bite = json!({"name": "Bite", "roll": "1d20+5", "damage": [{"roll": "3"}], "onHit": numb});
    let beast = json!({"attacks": [bite], "multiattack": [{"attack": "Bite", "count": 2}]});
    let fight = party(&[("Ada", sure(9, 1)), ("Bo", sure(12, 2)), ("Cy", sure(15, 3))])
        .with("Beast", merged(sure(30, 1), beast));
    let request = serde_json::from_value(json!({"combatantId": "Beast"})).unwrap();
    let moves = best_moves(&fight.encounter, &fight.campaign.setup, &request, 1, UNHURRIED).unwrap().moves;
    let count = |action: &str| moves.iter().filter(|one| one.action == action).count();
    assert_eq!((count("Multiattack"), count("Bite")), (3, 1));
}

#[test]
fn a_told_fight_says_nothing_of_effects_that_end_on_the_defeated() {
    let daze = json!({"effect": {"name": "Dazed", "modifiers": {"attack": -1}, "lasts": {"of": "source", "edge": "start"}}});
    let jab = json!([{"name": "Jab", "steps": [daze, {"damage": [{"roll": "20"}]}]}]);
    let story =
        party(&[("Ada", with(sure(90, 1), jab))]).with("Rat", sure(20, 1)).with("Bat", sure(20, 1)).story();
    assert!(story.contains("Dazed") && !story.contains("Dazed ends"), "{story}");
}
