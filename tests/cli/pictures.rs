//! Pictures that `print` draws, as they are and as an app or a camera would spoil them.
#![cfg(feature = "pictures")]

use std::fs;
use std::io::{Cursor, Write};

use image::imageops::{self, interpolate_bilinear};
use image::{ImageFormat, Rgb, RgbImage};

use crate::verify::with;
use crate::{EASY, HARD, HARD_SOLUTION, Run, piped, sudoku};

fn printed(puzzles: &str, flags: &str, name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join(name);
    piped(&format!("print {flags} -o {}", path.display()), puzzles);
    fs::read(path).expect("a picture")
}

fn drawn(puzzle: &str) -> RgbImage {
    image::load_from_memory(&printed(puzzle, "--bare --dpi 110", "grid.png")).expect("a PNG").into_rgb8()
}

/// `print` draws only proper puzzles, so each digit is copied from the answer to one.
fn with_digits(picture: &RgbImage, digits: &[(usize, char)], ink: [u8; 3]) -> RgbImage {
    let answer = image::load_from_memory(&printed(HARD, "--bare --dpi 110 --solutions", "grid.png")).expect("a PNG");
    let (answer, mut picture) = (answer.into_rgb8(), picture.clone());
    let corner = |cell: usize| [cell % 9, cell / 9].map(|line| (picture.width() - 9 * 55) / 2 + 55 * line as u32 + 6);
    let places: Vec<[u32; 2]> = (0..81).map(corner).collect();
    for &(cell, digit) in digits {
        let source = (0..81).find(|&own| HARD_SOLUTION[own..].starts_with(digit) && HARD[own..].starts_with('.'));
        let ([from_x, from_y], [x, y]) = (places[source.expect("a digit")], places[cell]);
        for (across, down) in (0..43).flat_map(|across| (0..43).map(move |down| (across, down))) {
            let cover = u16::from(255 - answer[(from_x + across, from_y + down)][0]);
            picture[(x + across, y + down)] = Rgb(ink.map(|own| 255 - (u16::from(255 - own) * cover / 255) as u8));
        }
    }
    picture
}

fn saved(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).expect("a picture");
    bytes.into_inner()
}

fn on(command: &str, picture: &RgbImage) -> Run {
    piped(command, saved(picture, ImageFormat::Png))
}

/// Turned by an angle, in perspective, curved, in a shadow and blurred.
fn photographed(page: &RgbImage, degrees: f32) -> RgbImage {
    let (sine, cosine) = degrees.to_radians().sin_cos();
    let pixel = |x: u32, y: u32| {
        let (x, y) = (x as f32 / 400.0 - 1.0, y as f32 / 400.0 - 1.0);
        let (across, down, depth) = (x * cosine - y * sine, x * sine + y * cosine, 1.15 + 0.2 * y);
        let [across, down] =
            [across, down + 0.05 * (3.0 * across).sin()].map(|own| (own / depth + 0.5) * page.width() as f32);
        let paper = interpolate_bilinear(page, across, down).unwrap_or(Rgb([255; 3]));
        Rgb(paper.0.map(|own| ((30.0 + 0.75 * f32::from(own)) * if x + y > 0.2 { 0.6 } else { 1.0 }) as u8))
    };
    imageops::fast_blur(&RgbImage::from_fn(800, 800, pixel), 1.2)
}

fn right_entries(count: usize) -> Vec<(usize, char)> {
    HARD_SOLUTION.char_indices().filter(|&(cell, _)| HARD[cell..].starts_with('.')).step_by(2).take(count).collect()
}

#[test]
fn printed_pages_read_back_in_order() {
    for size in [4, 6, 9, 12] {
        let puzzles = sudoku(&format!("generate -q -n 5 --seed 1 --size {size}")).out;
        let read = piped("convert -f line", printed(&puzzles, "--solutions", "book.pdf"));
        assert_eq!((read.status, read.out), (0, puzzles.repeat(2)), "{size}");
    }
    let page = printed(&format!("{EASY}\n{HARD}\n"), "", "page.png");
    assert_eq!(piped("convert -f line", page).lines(), [EASY, HARD]);
}

#[test]
fn a_photo_may_be_turned_any_way() {
    let page = drawn(HARD);
    for (degrees, format) in
        [(3.0, ImageFormat::Jpeg), (95.0, ImageFormat::WebP), (170.0, ImageFormat::Jpeg), (230.0, ImageFormat::Png)]
    {
        let run = piped("convert -f line", saved(&photographed(&page, degrees), format));
        assert_eq!(run.lines(), [HARD], "{degrees}: {}", run.err);
    }
}

#[test]
fn digits_in_another_colour_are_entries_in_any_theme() {
    let entries = [right_entries(12), vec![(80, '3')]].concat();
    let mut screen = with_digits(&drawn(HARD), &entries, [20, 110, 230]);
    let highlighted = screen.enumerate_pixels_mut().filter(|&(_, y, _)| (60..112).contains(&y));
    highlighted.for_each(|(_, _, pixel)| pixel[2] = pixel[2] / 3 * 2);
    for theme in ["light", "dark"] {
        let record = &on("verify -f json", &screen).json()[0];
        assert_eq!([&record["puzzle"], &record["attempt"]], [HARD, &with(HARD, &entries)], "{theme}");
        assert_eq!(on("hint --reveal answer -f line", &screen).out, "1 entry is wrong: r9c9.\n");
        imageops::invert(&mut screen);
    }
}

#[test]
fn a_misprint_is_not_mended_away() {
    let misprinted = with_digits(&drawn(HARD), &[(11, '5')], [0; 3]);
    assert_eq!(on("convert -f line", &misprinted).lines(), [with(HARD, &[(11, '5')])]);
}

#[test]
fn a_doubtful_cell_is_drawn_in_a_form_that_reads_back() {
    let mut blotted = drawn(HARD);
    let blot = blotted.enumerate_pixels_mut().filter(|&(x, y, _)| (x as f32 - 33.0).hypot(y as f32 - 33.0) < 17.0);
    blot.for_each(|(_, _, pixel)| *pixel = Rgb([0; 3]));
    let run = on("solve", &blotted);
    assert!(run.status == 2 && run.err.starts_with("sudoku: <stdin>: r1c1 cannot be read for sure"), "{}", run.err);
    let drawing: Vec<&str> = run.err.lines().filter(|line| line.starts_with(['+', '|'])).collect();
    assert_eq!(piped("convert -f line", drawing.join("\n").replace("[.]", "[8]")).lines(), [HARD]);
}

#[test]
fn a_pictured_variant_is_refused() {
    let made = ["killer", "jigsaw", "diagonal", "jigsaw --size 4"]
        .map(|rules| sudoku(&format!("generate -q -n 4 --seed 5 --rules {rules}")).out);
    for puzzles in made.into_iter().chain([fs::read_to_string("puzzles/thermo.txt").expect("a sample")]) {
        let run = piped("solve -f line", printed(&puzzles, "", "page.pdf"));
        assert!(run.status == 2 && run.err.contains("variant"), "{puzzles}: {}", run.err);
        assert!(run.lines().iter().all(|&line| line == "unreadable"), "{puzzles}");
    }
}

/// A PDF file of one page, whose objects from the fourth on are these.
fn pdf(trailer: &str, objects: &[Vec<u8>]) -> Vec<u8> {
    let page = "<</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Contents 4 0 R/Resources<</XObject<</X 5 0 R>>>>>>";
    let head = ["<</Type/Catalog/Pages 2 0 R>>", "<</Type/Pages/Kids[3 0 R]/Count 1>>", page].map(Vec::from);
    let (mut file, mut table) = (b"%PDF-1.4\n".to_vec(), String::new());
    for (number, object) in (1..).zip(head.iter().chain(objects)) {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), object, b"\nendobj\n"].concat());
    }
    let (size, start) = (objects.len() + 4, file.len());
    let end = format!("trailer<</Size {size}/Root 1 0 R{trailer}>>\nstartxref\n{start}\n%%EOF\n");
    [file, format!("xref\n0 {size}\n0000000000 65535 f \n{table}{end}").into()].concat()
}

fn stream(keys: &str, data: &[u8]) -> Vec<u8> {
    [format!("<<{keys}/Length {}>>stream\n", data.len()).as_bytes(), data, b"\nendstream"].concat()
}

#[test]
fn a_bad_picture_gets_an_error_and_the_other_inputs_their_answers() {
    let (png, jpeg) = (saved(&drawn(HARD), ImageFormat::Png), saved(&drawn(HARD), ImageFormat::Jpeg));
    let book = printed(HARD, "", "book.pdf");
    let mut huge = Vec::new();
    let mut writer = png::Encoder::new(&mut huge, 50_000, 50_000).write_header().expect("a header");
    writer.write_chunk(png::chunk::IDAT, &[]).expect("a chunk");
    drop(writer);
    let mut bomb = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    (0..300).for_each(|_| bomb.write_all(&[b' '; 1 << 20]).expect("memory"));
    let key = "x".repeat(32);
    let lock = format!("/ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/O({key})/U({key})/P -4>>");
    let figure = |next: usize| {
        stream(&format!("/Subtype/Form/BBox[0 0 9 9]/Resources<</XObject<</X {next} 0 R>>>>"), b"/X Do /X Do")
    };
    let doubling: Vec<Vec<u8>> = [stream("", b"/X Do")].into_iter().chain((6..46).map(figure)).collect();
    let cases = [
        (png[..png.len() / 2].to_vec(), "cut short"),
        (jpeg[..jpeg.len() / 2].to_vec(), "cut short"),
        (book[..book.len() / 2].to_vec(), "cut short"),
        (huge, "at most 64 million pixels"),
        (saved(&RgbImage::new(300, 300), ImageFormat::Png), "no Sudoku grid"),
        (saved(&imageops::crop_imm(&drawn(HARD), 0, 0, 600, 345).to_image(), ImageFormat::Png), "only 6 rows"),
        (pdf("", &[stream("", b"")]), "no Sudoku grid"),
        (pdf(&lock, &[stream("", b"")]), "encrypted"),
        (pdf("", &doubling), "without end"),
        (pdf("", &[stream("/Filter/FlateDecode", &bomb.finish().expect("memory"))]), "at most 256 MiB"),
    ];
    for (bytes, cause) in cases {
        let run = piped(&format!("solve -f line - {HARD}"), bytes);
        assert!(run.status == 2 && run.err.contains(cause) && run.out.contains(HARD_SOLUTION), "{cause}: {}", run.err);
    }
}

#[test]
fn a_given_that_is_covered_or_in_an_entrys_colour_is_doubtful() {
    let covered = |radius: i32| {
        let mut screen = drawn(HARD);
        let centre = (screen.width() as i32 - 9 * 55) / 2 + 55 + 27;
        let is_under = |x: u32, y: u32| (x as i32 - centre).pow(2) + (y as i32 - centre - 55).pow(2) < radius.pow(2);
        screen
            .enumerate_pixels_mut()
            .filter(|&(x, y, _)| is_under(x, y))
            .for_each(|(.., own)| *own = Rgb([40, 90, 200]));
        screen
    };
    let in_conflict = with_digits(&drawn(HARD), &[(19, '7'), (20, '7')], [220, 30, 30]);
    for screen in [covered(22), covered(45), in_conflict] {
        let run = on("solve -f line", &screen);
        let third_row = run.err.lines().filter(|line| line.starts_with('|')).nth(2).unwrap_or_default();
        assert!(run.out == "unreadable\n" && third_row.get(6..7) == Some("["), "{}{}", run.out, run.err);
    }
}
