//! Relations between two cells, as tables from the candidates of one to those of the other.

use crate::grid::Digits;

/// A table covers this many digits, so a relation has one table up to 9x9 and three at most.
const CHUNK: usize = 9;

#[derive(Clone, Copy)]
pub struct Relation {
    pub other: u16,
    /// Where its first table starts.
    table: u32,
}

pub struct Relations {
    pub of_cell: Vec<Vec<Relation>>,
    tables: Vec<Digits>,
    known: Vec<(Vec<Digits>, u32)>,
}

impl Relations {
    pub fn new(cells: usize) -> Self {
        Self { of_cell: vec![Vec::new(); cells], tables: Vec::new(), known: Vec::new() }
    }

    /// `partners` has, for each digit of a first cell, what the second may be.
    pub fn add(&mut self, pairs: &[[usize; 2]], partners: &[Digits]) {
        let digits = Digits::up_to(partners.len());
        let firsts = |second: u8| digits.filter(|&first| partners[usize::from(first) - 1].has(second)).collect();
        let (forth, back) = (self.table(partners.to_vec()), self.table(digits.map(firsts).collect()));
        for &[first, second] in pairs {
            self.of_cell[first].push(Relation { other: second as u16, table: forth });
            self.of_cell[second].push(Relation { other: first as u16, table: back });
        }
    }

    fn table(&mut self, partners: Vec<Digits>) -> u32 {
        if let Some(&(_, start)) = self.known.iter().find(|(known, _)| *known == partners) {
            return start;
        }
        let first = self.tables.len() as u32;
        for chunk in partners.chunks(CHUNK) {
            let start = self.tables.len();
            self.tables.push(Digits::NONE);
            for &more in chunk {
                let half = self.tables.len();
                self.tables.extend_from_within(start..);
                self.tables[half..].iter_mut().for_each(|digits| *digits = *digits | more);
            }
        }
        self.known.push((partners, first));
        first
    }

    /// What the other cell may be.
    pub fn support(&self, link: Relation, Digits(mut digits): Digits) -> Digits {
        let (mut start, mut support) = (link.table as usize, Digits::NONE);
        loop {
            support = support | self.tables[start + digits as usize % (1 << CHUNK)];
            (start, digits) = (start + (1 << CHUNK), digits >> CHUNK);
            if digits == 0 {
                return support;
            }
        }
    }
}
