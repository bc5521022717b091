//! Whether a sign of rules that were not read matters.

use std::time::Duration;

use super::record::Record;
use crate::grid::Status;
use crate::solve::Solver;

/// The time for one puzzle, unless the solver has a limit of its own.
const PATIENCE: Duration = Duration::from_secs(10);

impl Solver {
    /// Makes each record unreadable that has a [doubt](Record::doubt) and is not shown to have exactly one solution.
    ///
    /// ```
    /// use ninefold::Solver;
    /// use ninefold::read::{Options, Reader, Record};
    ///
    /// let file = "Killer 1\n4..2.1....41.4..\nKiller 2\n4..2.1..........\n";
    /// let mut records: Vec<Record> = Reader::new(file.as_bytes(), Options::default()).collect::<Result<_, _>>()?;
    /// Solver::new().refuse_doubtful(&mut records);
    /// assert!(records[0].puzzle().is_some() && records[1].puzzle().is_none());
    /// # Ok::<(), ninefold::ReadError>(())
    /// ```
    pub fn refuse_doubtful(&self, records: &mut [Record]) {
        let mut doubtful: Vec<&mut Record> = records.iter_mut().filter(|record| record.doubt().is_some()).collect();
        if doubtful.is_empty() {
            return;
        }
        let solver = if self.has_time_limit() { *self } else { self.timeout(Some(PATIENCE)) };
        let statuses = solver.check_all(doubtful.iter().filter_map(|record| record.puzzle()));
        for (record, status) in doubtful.iter_mut().zip(statuses).filter(|&(_, status)| status != Status::Unique) {
            let (doubt, finding) =
                (record.doubt().unwrap_or_default(), if status == Status::Timeout { "may have" } else { "has" });
            record.refuse(format!(
                "{doubt}; as it stands the puzzle {finding} no single solution, so give its rules above the grid or \
                 with `rules=…`, or say `rules=none`"
            ));
        }
    }
}
