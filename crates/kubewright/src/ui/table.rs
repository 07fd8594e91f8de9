//! Aligned columns, as kubectl prints them.

use unicode_width::UnicodeWidthStr;

use super::line::{BOLD, Line, PLAIN, visible};

const GAP: usize = 3;
const NARROWEST: usize = 3;

pub fn lines(header: Option<Vec<String>>, rows: Vec<Vec<String>>) -> Vec<Line> {
    let header_rows = usize::from(header.is_some());
    let cells =
        |row: Vec<String>| row.iter().map(|cell| visible(cell).replace('\t', " ")).collect();
    let rows: Vec<Vec<String>> = header.into_iter().chain(rows).map(cells).collect();
    let width =
        |column| rows.iter().filter_map(|row| row.get(column)).map(|it: &String| it.width()).max();
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let line = |(index, row): (usize, &Vec<String>)| {
        let padded = row.iter().zip(&widths).map(|(cell, width)| {
            cell.clone() + &" ".repeat(NARROWEST.max(*width) + GAP - cell.width())
        });
        Line::new(
            if index < header_rows { BOLD } else { PLAIN },
            padded.collect::<String>().trim_end(),
        )
    };
    rows.iter().enumerate().map(line).collect()
}
