//! The archive of the test set holds exactly its files.

use gridstep_grid::marking;

#[test]
fn the_archive_unpacks_to_the_test_files() {
    let bytes = gridstep_course::test_zip(7);
    let archive = rawzip::ZipArchive::from_slice(&bytes).unwrap();
    let unpacked: Vec<(String, String)> = (archive.entries().map(Result::unwrap))
        .map(|header| {
            let packed = archive.get_entry(header.wayfinder()).unwrap().data();
            let text = miniz_oxide::inflate::decompress_to_vec(packed).unwrap();
            assert_eq!(header.crc32(), rawzip::crc32(&text));
            let path = header.file_path().try_normalize().unwrap();
            (path.as_ref().into(), String::from_utf8(text).unwrap())
        })
        .collect();
    assert_eq!(unpacked, marking::test_files(7));
}
