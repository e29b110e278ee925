//! A skills sheet in any encoding. Every skill that is read must be one that can be saved.

#![no_main]

use rollwright_domain::Ruleset;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let ruleset = Ruleset::ALL[input.len() % 3];
    for skill in rollwright_formats::read_skills(input, ruleset).unwrap_or_default().skills {
        assert_eq!(skill.clone().checked("id".into(), ruleset).unwrap().details, skill);
    }
});
