# Makes the files that the manual's commands name, in an empty folder. Every program is right, so
# that every command should succeed. The test adds a zip of each folder that this makes.

cp -R "$ROOT/levels" .
cp levels/solutions/22-blocks-solution.c blocks.c
sed '/\.ORIG x5000/,$d' levels/solutions/02-simba-solution.asm > Program4.asm
sed -n '/\.ORIG x5000/,$p' levels/solutions/02-simba-solution.asm > Jungle.asm
cp levels/programs/11-hello.asm hello.asm
cp "$ROOT/crates/grid/tests/cases/blocks1.txt" .
cp "$ROOT/crates/grid/tests/cases/simba-sample.txt" jungle.txt
cc blocks.c -o blocks

printf '.ORIG x3000\nGETC\nOUT\nHALT\n.END\n' > game.asm

echo 'int first(void);' > list.h
echo 'int first(void) { return 0; }' > list.c
printf '#include "list.h"\nint main(void) { return first(); }\n' > main.c
echo 'int main(void) { return 0; }' > sort.c
echo '1 2 3' > data.txt

mkdir -p class/jdoe class/rroe
cp Program4.asm class/jdoe
cp Program4.asm class/rroe
printf 'Student,ID,SIS Login ID,Section,Program 4 (77)\nPoints Possible,,,,100\nDoe,1,jdoe,A,\nRoe,2,rroe,A,\n' > grades.csv

printf '.ORIG x3000\nHALT\nDOUBLE ADD R1, R0, R0\nRET\n.END\n' > double.asm
mkdir -p week1/jdoe week1/rroe
cp double.asm week1/jdoe
cp double.asm week1/rroe
gridstep exercise new lc3 -o lesson.toml
gridstep exercise fill lesson.toml
printf 'gridstep = 1\ntitle = "Week 1"\n[[lesson]]\nfile = "lesson.toml"\n' > course.toml

mkdir tests
echo '3 4' > tests/1.in
echo 7 > tests/1.out

# Only the headers of a static program for x86-64 Linux, which this computer may not be able to build.
mkdir linux
zeros() { head -c "$1" /dev/zero; }
{ printf '\177ELF\2\1\1'; zeros 11; printf '\76'; zeros 13; printf '\100'; zeros 21; printf '\70\0\1'; zeros 63; } > linux/gridstep
