//! What a joiner is told about a host that runs something else.

use ochre_mesh::BuildInfo;

fn build(version: &str, manifest: &[&str]) -> BuildInfo {
    BuildInfo {
        version: version.into(),
        manifest: manifest.iter().map(ToString::to_string).collect(),
    }
}

fn refusal(joiner: &BuildInfo, host: &BuildInfo) -> String {
    joiner.check_host(host).unwrap_err().to_string()
}

#[test]
fn the_first_few_differences_are_named_and_the_rest_counted() {
    let plain = build("1.0 (a)", &["mode horde", "state Door"]);
    let lines = [
        "plugin king",
        "mode hill",
        "mode horde",
        "class hill",
        "gait Charge",
        "cue captured",
        "state Hill",
    ];
    let modded = build("1.0 (b)", &lines);
    let added = "plugin king, mode hill, class hill, gait Charge and 2 more";
    assert_eq!(
        refusal(&plain, &modded),
        format!(
            "the host's game has other plugins: this one lacks {added}; the host lacks state Door"
        )
    );
    assert_eq!(
        refusal(&modded, &plain),
        format!(
            "the host's game has other plugins: this one lacks state Door; the host lacks {added}"
        )
    );
}

#[test]
fn an_equal_or_unknown_manifest_leaves_it_to_the_version() {
    let joiner = build("1.0 (a)", &["mode horde"]);
    for manifest in [&["mode horde"][..], &[]] {
        assert_eq!(joiner.check_host(&build("1.0 (a)", manifest)), Ok(()));
        assert_eq!(
            refusal(&joiner, &build("1.0 (b)", manifest)),
            "the host's game has other rules: it runs 1.0 (b), and this is 1.0 (a)"
        );
    }
}

#[test]
fn another_release_is_named_beside_its_plugins() {
    let said = refusal(
        &build("1.0 (a)", &["mode horde"]),
        &build("2.0 (b)", &["mode horde", "mode race"]),
    );
    assert!(
        said.ends_with("lacks mode race; it runs 2.0 (b), and this is 1.0 (a)"),
        "{said}"
    );
}

#[test]
fn a_hosts_text_is_cut_short_and_cannot_steer_a_terminal() {
    let text = format!("\u{1b}[2J\n{}", "é".repeat(1000));
    let joiner = build("1.0 (a)", &["mode horde"]);
    for host in [build(&text, &[&*text; 100]), build(&text, &[])] {
        let said = refusal(&joiner, &host);
        assert!(
            said.chars().count() < 500 && !said.contains(char::is_control),
            "{said}"
        );
    }
}
