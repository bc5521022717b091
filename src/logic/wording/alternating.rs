//! Chains of strong and weak links in plain words: the short ones by their parts, and the rest link by link.

use super::notation::Paragraph;
use crate::logic::deduction::{Alternating, Bond, Claim, Deduction, Strong};
use crate::logic::scene::Scene;
use crate::logic::technique::Technique;

pub fn describe(scene: &Scene, step: &Deduction, chain: &Alternating) -> Vec<Paragraph> {
    let text = match (step.technique, &chain.links[..]) {
        (Technique::Skyscraper, [one, other]) => turbot(scene, [one, other], ["The base", "the roof"]),
        (Technique::TwoStringKite, [one, other]) => {
            turbot(scene, [one, other], ["The knot", "the ends of the strings"])
        }
        (Technique::TurbotFish, [one, other]) => turbot(scene, [one, other], ["The inner ends", "the outer ends"]),
        (Technique::EmptyRectangle, [link, cross]) => empty_rectangle(scene, link, cross),
        (Technique::WWing, [one, bridge, other]) => w_wing(scene, [one, bridge, other]),
        (Technique::RemotePair, links) => remote_pair(scene, links),
        _ => return link_by_link(scene, chain),
    };
    vec![Paragraph::top(text)]
}

fn house_of<'a>(scene: &'a Scene, link: &Strong) -> &'a str {
    if let Bond::House(house) = link.bond { scene.house(house) } else { "" }
}

fn both(scene: &Scene, claims: [&Claim; 2], conjunction: &str) -> String {
    scene.cells(&claims.map(|claim| &claim.cells[..]).concat(), conjunction)
}

fn turbot(scene: &Scene, [one, other]: [&Strong; 2], [inner, outer]: [&str; 2]) -> String {
    format!(
        "In each of {} and {}, {digit} has two places. {inner}, {}, cannot both be {digit}, since they see each other. \
         Then one of {outer}, {}, is {digit}, and a cell that sees both is not.",
        house_of(scene, one),
        house_of(scene, other),
        both(scene, [&one.ends[1], &other.ends[0]], "and"),
        both(scene, [&one.ends[0], &other.ends[1]], "or"),
        digit = scene.digit(one.ends[0].digit),
    )
}

fn empty_rectangle(scene: &Scene, link: &Strong, cross: &Strong) -> String {
    let ([far, near], digit) =
        (link.ends.each_ref().map(|end| scene.cells(&end.cells, "or")), scene.digit(link.ends[0].digit));
    format!(
        "In {}, {digit} lies on a cross: one arm is {}, and the other {2}. In {3}, {digit} is at {far} or {near}. If it is \
         at {near}, that rules out the first arm. Then {digit} is at {far} or on the other arm, and a cell that sees both \
         cannot have it.",
        house_of(scene, cross),
        scene.cells(&cross.ends[0].cells, "and"),
        scene.cells(&cross.ends[1].cells, "and"),
        house_of(scene, link),
    )
}

fn w_wing(scene: &Scene, [one, bridge, other]: [&Strong; 3]) -> String {
    let [gone, linked] = one.ends.each_ref().map(|end| scene.digit(end.digit));
    let wings = both(scene, [&one.ends[0], &other.ends[0]], "and");
    format!(
        "The wings {wings} are each {gone} or {linked}. In {}, {linked} is at {}, a bridge whose ends each see a wing. \
         Then one wing is not {linked} but {gone}, and a cell that sees both is not {gone}.",
        house_of(scene, bridge),
        both(scene, bridge.ends.each_ref(), "or"),
    )
}

fn remote_pair(scene: &Scene, links: &[Strong]) -> String {
    let cells: Vec<usize> = links.iter().map(|link| link.ends[0].cells[0]).collect();
    format!(
        "Each of {} is {}, and sees the next, so the two digits take turns. A cell that sees an odd one and an even one \
         can have neither.",
        scene.cells(&cells, "and"),
        scene.digits(scene.marks[cells[0]], "or")
    )
}

fn said(scene: &Scene, claim: &Claim, holds: bool) -> String {
    let (digit, cells) = (scene.digit(claim.digit), scene.cells(&claim.cells, "or"));
    match (claim.cells.len(), holds) {
        (1, false) => format!("{cells} is not {digit}"),
        (_, false) => format!("{digit} is not in {cells}"),
        (1, true) => format!("{cells} is {digit}"),
        (_, true) => format!("{digit} is in {cells}"),
    }
}

fn link_by_link(scene: &Scene, chain: &Alternating) -> Vec<Paragraph> {
    let (start, end) = (&chain.links[0].ends[0], &chain.links[chain.links.len() - 1].ends[1]);
    let link = |(index, Strong { ends: [from, to], bond }): (usize, &Strong)| {
        let why = match bond {
            Bond::Cell => "its other candidate".to_owned(),
            Bond::House(house) => format!("its only other place in {}", scene.house(*house)),
            Bond::Set(cells) => format!("since {} have no other digit to spare", scene.cells(cells, "and")),
        };
        let to =
            if matches!(bond, Bond::Cell) { format!("it is {}", scene.digit(to.digit)) } else { said(scene, to, true) };
        let from = said(scene, from, false);
        Paragraph::item(if index == 0 {
            format!("If {from}, {to}, {why}.")
        } else {
            format!("Then {from}, so {to}, {why}.")
        })
    };
    let closing = match (chain.is_loop, start == end) {
        (true, _) => format!(
            "Then {}, and the loop is closed: of each two claims that exclude each other on it, one holds{}.",
            said(scene, start, false),
            if chain.links.iter().any(|link| matches!(link.bond, Bond::Set(_))) {
                ", and each set holds its other digits"
            } else {
                ""
            }
        ),
        (_, true) => format!("That cannot be, so {}.", said(scene, start, true)),
        _ => format!("Either {}, or {}. What both rule out can go.", said(scene, start, true), said(scene, end, true)),
    };
    chain.links.iter().enumerate().map(link).chain([Paragraph::top(closing)]).collect()
}
