//! Classes and submissions that come as zips, sound or not.

use std::io::Write;

use gridstep_marking::{Coursework, File, MAX_STUDENT_BYTES};
use rawzip::{CompressionMethod, DataDescriptorOutput, ZipArchiveWriter};

use super::class::{RIGHT, assert_rows, files, mark, mark_class};
use super::*;

fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    zip_with(CompressionMethod::DEFLATE, entries, |size| size)
}

/// `claim` gives the size that the zip states for an entry.
fn zip_with(
    method: CompressionMethod,
    entries: &[(&str, &[u8])],
    claim: fn(u64) -> u64,
) -> Vec<u8> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for &(path, bytes) in entries {
        let (mut entry, _) = archive
            .new_file(path)
            .compression_method(method)
            .start()
            .unwrap();
        match method == CompressionMethod::DEFLATE {
            true => entry
                .write_all(&miniz_oxide::deflate::compress_to_vec(bytes, 1))
                .unwrap(),
            false => entry.write_all(bytes).unwrap(),
        }
        let size = claim(bytes.len() as u64);
        entry
            .finish(DataDescriptorOutput::new(rawzip::crc32(bytes), size))
            .unwrap();
    }
    archive.finish().unwrap()
}

#[test]
fn a_zip_is_marked_as_its_folder_is_and_litter_is_passed_over() {
    let entries = [
        ("class/student-001.asm", RIGHT),
        ("class/student-001.asm~", b"HALT"),
        ("class/student-002/Program3.asm", RIGHT),
        ("class/student-002/.git/Program3.asm", RIGHT),
        ("class/.DS_Store", b"\0\0\0\x01Bud1"),
        ("class/Thumbs.db", b"\0"),
        ("__MACOSX/class/._student-001.asm", b"\0\x05\x16\x07"),
    ];
    let folder = mark(files(&entries));
    assert_rows(
        &folder,
        &[
            ("student-001.asm", PASSES),
            ("student-002/Program3.asm", PASSES),
        ],
    );
    for method in [CompressionMethod::DEFLATE, CompressionMethod::STORE] {
        let zipped = mark(vec![File::new(
            "CLASS.ZIP",
            zip_with(method, &entries, |size| size),
        )]);
        assert!(zipped.rows == folder.rows && zipped.passed_over.is_empty());
    }
}

#[test]
fn zips_inside_zips_are_opened() {
    let inner = zip(&[
        ("lab/Program3.asm", RIGHT),
        ("__MACOSX/lab/._Program3.asm", b"\0"),
    ]);
    let class = zip(&[
        ("student-001.zip", &inner),
        ("student-002/again.zip", &zip(&[("first.zip", &inner)])),
        ("student-003.zip", &zip(&[])),
        ("student-004.zip", b"not a zip"),
    ]);
    assert_rows(
        &mark(vec![File::new("class.zip", class)]),
        &[
            ("student-001.zip/lab/Program3.asm", PASSES),
            ("student-002/again.zip/first.zip/lab/Program3.asm", PASSES),
            ("student-003.zip", "it is empty"),
            ("student-004.zip", "It is not a zip"),
        ],
    );
}

#[test]
fn an_entry_longer_than_one_piece_is_unpacked_whole() {
    let mut random = fastrand::Rng::with_seed(0);
    let comment = String::from_iter((0..400_000).map(|_| random.alphanumeric()));
    let source = format!(";{comment}\n{PROGRAM_3}");
    for method in [CompressionMethod::DEFLATE, CompressionMethod::STORE] {
        let class = zip_with(method, &[("a.asm", source.as_bytes())], |size| size);
        assert_rows(
            &mark(vec![File::new("class.zip", class)]),
            &[("a.asm", PASSES)],
        );
    }
}

#[test]
fn packed_bytes_that_unpack_to_nothing_are_read_in_many_slices() {
    const EMPTY_BLOCK: [u8; 5] = [0, 0, 0, 0xFF, 0xFF];
    let mut archive = ZipArchiveWriter::new(Vec::new());
    let file = archive.new_file("a.asm");
    let (mut entry, _) = file
        .compression_method(CompressionMethod::DEFLATE)
        .start()
        .unwrap();
    entry.write_all(&EMPTY_BLOCK.repeat(200_000)).unwrap();
    entry
        .write_all(&miniz_oxide::deflate::compress_to_vec(b" ", 1))
        .unwrap();
    entry
        .finish(DataDescriptorOutput::new(rawzip::crc32(b" "), 1))
        .unwrap();
    let class = vec![File::new("class.zip", archive.finish().unwrap())];
    let student = super::class::class(class).unwrap().students.remove(0);
    let coursework = Coursework::Assignment(by_id("simba").unwrap());
    let mut reading = coursework.reading(student);
    let (slices, parcel) = (1..)
        .find_map(|count| Some((count, reading.advance()?)))
        .unwrap();
    let marked = coursework.marking(parcel, Options::default()).finish();
    assert_rows(&marked, &[("a.asm", "It is empty")]);
    assert!(slices > 8, "{slices}");
}

#[test]
fn a_zip_that_misstates_its_sizes_or_is_too_large_costs_only_its_own_row() {
    let claiming = |claim| zip_with(CompressionMethod::DEFLATE, &[("a.asm", RIGHT)], claim);
    let names =
        Vec::from_iter((0..=MAX_STUDENT_BYTES / 500_000).map(|index| format!("{index}.asm")));
    let many = Vec::from_iter(names.iter().map(|name| (&**name, &b""[..])));
    let marked = mark(files(&[
        ("student-001.zip", &claiming(|size| size - 1)),
        ("student-002.zip", &claiming(|size| size + 1)),
        ("student-003.zip", &claiming(|_| u64::MAX)),
        (
            "student-004.zip",
            &zip_with(CompressionMethod::DEFLATE, &many, |_| 500_000),
        ),
        (
            "student-005.zip",
            &zip_with(CompressionMethod::BZIP2, &[("a.asm", RIGHT)], |size| size),
        ),
        ("student-006.zip", &claiming(|size| size)),
    ]));
    assert_rows(
        &marked,
        &[
            ("student-001.zip/a.asm", "The zip is damaged"),
            ("student-002.zip/a.asm", "The zip is damaged"),
            ("student-003.zip/a.asm", "larger than the limit"),
            ("student-004.zip", "unpacks to more than"),
            ("student-005.zip/a.asm", "other than Deflate"),
            ("student-006.zip/a.asm", PASSES),
        ],
    );
}

#[test]
fn a_damaged_zip_is_refused_or_read_but_never_misread() {
    let source = b".ORIG x3000\nHALT\n.END\n";
    let sound = zip(&[("student-001.asm", source), ("student-002.asm", source)]);
    let cut = (0..sound.len()).map(|length| sound[..length].to_vec());
    let flipped = (0..sound.len() * 8).map(|bit| {
        let mut bytes = sound.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        bytes
    });
    let (mut refused, mut read) = (0, 0);
    for bytes in cut.chain(flipped) {
        let Ok(class) = super::class::class(vec![File::new("class.zip", bytes)]) else {
            refused += 1;
            continue;
        };
        for code in mark_class(class)
            .rows
            .into_iter()
            .filter_map(|row| row.code)
        {
            assert_eq!(code.files[0].text.as_bytes(), source);
            read += 1;
        }
    }
    assert!(refused >= sound.len() && read > 0);
}
