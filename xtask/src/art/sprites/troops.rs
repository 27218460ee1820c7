//! The player and the enemies that walk on two legs.

use super::{
    brush::{PAINT, drawn, spell},
    rig::RigParts,
    sheet::{Origin, SpriteFrame, SpriteSheetArt},
};
use crate::art::palette::{DUSK, ICE, INK, MOSS, OCHRE, STEEL};

pub fn sheets() -> Vec<SpriteSheetArt> {
    let climb = [0, 1, 2, 1, 0, -1, -2, -1].map(|step| SpriteFrame {
        crown: Some((0, -22)),
        ..RigParts::climbing(PLAYER_BACK, step).into()
    });
    let mut sheets = vec![
        PLAYER
            .side()
            .with(r#"thrust: ("jet", (-7, -6))"#)
            .looping("climb", 3, climb),
        PLAYER.above(),
        crests(),
        SpriteSheetArt::new("worn_jetpack", Origin::At((11, 6)))
            .still("idle", spell(JETPACK).inked()),
    ];
    for figure in [GREEN_SOLDIER, BLUE_SOLDIER, SNIPER, SHIELD_BEARER, ZOMBIE] {
        sheets.extend([figure.side(), figure.above()]);
    }
    sheets
}

/// One outline of helmet for each player, for those who cannot go by colour.
fn crests() -> SpriteSheetArt {
    let crests = [
        "...CC.... ...CC.... ....4.... ....3....",
        "......... ..CC..... .CCCCC... BBBBBBB..",
        "W.......W 5.......5 55.....55 .44...44.",
        ".CC..CC.. .CB..CB.. .CB..CB.. .BB..BB..",
        ".WCCCCCW. ......... ....4.... ....3....",
        "......... .u..u..u. .uu.u.uu. .ttttttt.",
        "4CCCC.... 4CCC..... 4........ 3........",
        "....W.... ....5.... ...554... ...443...",
    ];
    let frames = crests.map(|rows| drawn(11, 5, |cell| cell.stamp(1, 1, rows)).outlined(INK));
    SpriteSheetArt::new("crest", Origin::Feet(0)).looping("idle", 1, frames)
}

const JETPACK: &str = ".st. rsst 45W5 4555 4uu5 4555 4555 3444 .11. 2332 2332";

const PLAYER: RigParts = RigParts {
    name: "player",
    head: "
        ..CCWWC..
        .CCCCCCC.
        BCCC0hhhh
        B5W0hjlWk
        B450hijkk
        ABBB0hiij
        .AABBBCC.",
    torso: "
        .55.ABBBB.....
        4W5ABCCCCC....
        455ABCCCCC....
        4s4ABCCC5W....
        344AABBB45....
        233.0112u2....
        .1..ABBBBB....",
    above: "
        ......BCC.....
        .....BCCCCCB45
        ..44.BCCCB....
        .455A#BCCB#...
        .4W5#BCCCCik..
        .4s5#5WWWCjl..",
    carries: None,
    trousers: PAINT,
    boot: "45W. 455W 2333",
    hip: 8,
    stoop: (0, 0),
    pace: 3,
};

const PLAYER_BACK: &str = "
    ....BCWWCB....
    55.BCCCCCCB.55
    44.BCCCCCCB.44
    CB.BCCCCCCB.BC
    CB.5BCCCCB5.BC
    CB.4BBBBBB4.BC
    CB..AAAAAA..BC
    BCCB#5WW5#BCCB
    .BBB455554BBB.
    ...B45ss54B...
    ...B455554B...
    ...A344443A...
    ...A213312A...
    ...BCCBBCCB...
    ...BCC..CCB...
    ...BCC..CCB...
    ...BCC..CCB...
    ...BCC..CCB...
    ...ABB..BBA...
    ...455..554...
    ...455..554...
    ...233..332...";

const GREEN_SOLDIER: RigParts = RigParts {
    name: "green_soldier",
    head: "
        ...pWpp....
        ..opppppo..
        .nopppppoo.
        nooooooooon
        ..m00sus0..
        ..ndeefee4.
        ...nnd.454.",
    torso: "
        ....noooo.....
        .denoppppo....
        defnooppcp....
        cddnooocoo....
        bccnoocooo....
        .bb.bccucc....
        ....nooooo....",
    above: "
        ......noo.....
        .....noppoon23
        ..bc.#nnnn#...
        .bcd#nooppn#..
        .bcc#nopppon3.
        .abc#noopoon4.",
    carries: None,
    trousers: [MOSS[1], MOSS[2], MOSS[3]],
    boot: "cdd. cdde bbcc",
    hip: 8,
    stoop: (0, 0),
    pace: 5,
};

const BLUE_SOLDIER: RigParts = RigParts {
    name: "blue_soldier",
    head: "
        k.........
        jk.jkkk...
        .jjjkllkk.
        .hijjkkkkj
        .hijj000u0
        .hiij00uWu
        ..hiij00t.
        ...hiijj..",
    torso: "
        ..jkkhiii.....
        .jkllkijjj....
        .ijjjjijkj....
        ..hhhiijjj....
        ....hiiiji....
        ....001t11....
        ...hiiiiii....",
    above: "
        .....jkkj.....
        ....jkllkjji23
        ....ijjjji....
        .....#ijj#....
        ..h#ijjkkkj...
        jkkkkllllk0u..",
    carries: None,
    trousers: [ICE[1], ICE[2], ICE[3]],
    boot: "233. 2334 0111",
    hip: 8,
    stoop: (0, 0),
    pace: 5,
};

const SNIPER: RigParts = RigParts {
    name: "sniper",
    head: "
        .5W........
        45WWWW.....
        .45WWWWW...
        .455WW##W..
        .2455##2345
        .2445#01sWs
        ..2445#....",
    torso: "
        ....24ssssr...
        ..sr24rrrr5...
        .sr.2455WW5...
        ...24455W55...
        ...24455554...
        ..24454554....
        ..24244244....",
    above: "
        ....24.45.....
        ..244555WW5423
        ...2445554....
        .2445r#5WW#...
        ..244s#5WWW...
        srs.445WWWW4s.",
    carries: None,
    trousers: [DUSK[2], DUSK[3], DUSK[4]],
    boot: "bcc. bccd aabb",
    hip: 8,
    stoop: (0, 0),
    pace: 5,
};

const SHIELD_BEARER: RigParts = RigParts {
    name: "shield_bearer",
    head: "
        .rssss...
        rs23443..
        r2344554.
        .2330000.
        .2230tuu.
        .1223330.
        ..11222..",
    torso: "
        ..344312222...
        .34554rssss...
        .23333rssts...
        .11221rssss...
        ...12rrrssr...
        ...00112e21...
        ...rrsrrssr...",
    above: "
        ...............54.
        .....3443......453
        ....345543322..453
        ....233332.....4u3
        ...r#23443#....403
        ..rs#344554t...4u3
        ..rsssssst4u...4k3",
    carries: Some((
        "455. 5W54 5443 5kl3 5jk3 5443 5443 5u03 5003 50u3 5uu3 5u03 5003 5443 5443 5443 \
         4332 .32.",
        (5, 12),
    )),
    trousers: [STEEL[1], STEEL[2], STEEL[3]],
    boot: "344. 3445 1122",
    hip: 8,
    stoop: (-1, 0),
    pace: 6,
};

const ZOMBIE: RigParts = RigParts {
    name: "zombie",
    head: "
        ..455....
        .45.opp..
        34.opppp.
        34noo#u#u
        23nooopp.
        .23no#W#.
        ..22noo..",
    torso: "
        ....bcdd......
        ..2bcddedc....
        .23bcdoddc....
        .12bcnpocc....
        ..1abcocb.....
        ....ab.bcb....",
    above: "
        ......cdcno.p.
        .....cdedoopp.
        ...2.bcdc.....
        ..23b#4.op#...
        ..12c#5oppp...
        ...bo#4noppu..",
    carries: Some(("cddoopp bccnn.o", (1, 4))),
    trousers: [OCHRE[1], OCHRE[2], OCHRE[3]],
    boot: "233. 2334 1122",
    hip: 8,
    stoop: (2, 2),
    pace: 5,
};
