; Save Simba's routines in lower case, with the starter's addresses written out and a branch for
; each key. It prints without saving R7, takes the list from the head pointer and not from R0,
; and has its jungle in ten blocks.
display_jungle	st r0,d0
	st r1,d1
	st r2,d2
	lea r0,top
	trap x22
	ld r1,gridat
	and r2,r2,#0
dloop	lea r0,gap
	trap x22
	add r0,r1,#0
	trap x22
	lea r0,eol
	trap x22
	add r0,r2,#-8
	brz dend
	ld r0,zero
	add r0,r0,r2
	trap x21
	ld r0,space
	trap x21
	add r1,r1,#9
	add r1,r1,#9
	add r0,r1,#0
	trap x22
	lea r0,eol
	trap x22
	add r1,r1,#9
	add r1,r1,#9
	add r2,r2,#1
	brnzp dloop
dend	ld r0,d0
	ld r1,d1
	ld r2,d2
	jmp r7
d0	.fill 0
d1	.fill 0
d2	.fill 0
gridat	.fill x40A4
zero	.fill 48
gap	.stringz "  "
eol	.stringz "   \n"
top	.stringz "   0 1 2 3 4 5 6 7\n"
load_jungle	st r0,s0
	st r1,s1
	st r2,s2
	st r3,s3
	st r4,s4
	st r7,s7
	ldi r3,headat
lloop	ldr r1,r3,#1
	ldr r2,r3,#2
	jsr grid_address
	ldr r4,r3,#3
	str r4,r0,#0
	ld r7,negh
	add r4,r4,r7
	brn lnext
	brz lhome
	ld r4,star
	str r4,r0,#0
	sti r1,rowat
	sti r2,colat
	brnzp lnext
lhome	sti r1,hrowat
	sti r2,hcolat
lnext	ldr r3,r3,#0
	brnp lloop
	brnzp leave
grid_address	st r1,g1
	ld r0,cell00
	add r0,r0,r2
	add r0,r0,r2
gloop	add r1,r1,#-1
	brn gend
	add r0,r0,#12
	add r0,r0,#12
	add r0,r0,#12
	brnzp gloop
gend	ld r1,g1
	jmp r7
g1	.fill 0
cell00	.fill x40B7
headat	.fill x5000
rowat	.fill x41D6
colat	.fill x41D7
hrowat	.fill x41D8
hcolat	.fill x41D9
negh	.fill -72
negi	.fill -105
neghash	.fill -35
star	.fill 42
space	.fill 32
s0	.fill 0
s1	.fill 0
s2	.fill 0
s3	.fill 0
s4	.fill 0
s7	.fill 0
m0	.fill 0
m7	.fill 0
is_input_valid	ld r2,negi
	add r2,r2,r0
	brz yes
	add r2,r2,#-1
	brz yes
	add r2,r2,#-1
	brz yes
	add r2,r2,#-1
	brz yes
no	and r2,r2,#0
	not r2,r2
yes	jmp r7
safe_move	st r0,m0
	st r7,m7
	ldi r1,rowat
	ldi r2,colat
	ld r7,negi
	add r0,r0,r7
	brnp notup
	add r1,r1,#-1
	brn bad
notup	add r0,r0,#-1
	brnp notleft
	add r2,r2,#-1
	brn bad
notleft	add r0,r0,#-1
	brnp notdown
	add r1,r1,#1
	add r7,r1,#-7
	brp bad
notdown	add r0,r0,#-1
	brnp look
	add r2,r2,#1
	add r7,r2,#-7
	brp bad
look	jsr grid_address
	ldr r0,r0,#0
	ld r7,neghash
	add r0,r0,r7
	brnp mend
bad	and r1,r1,#0
	not r1,r1
	add r2,r1,#0
mend	ld r0,m0
	ld r7,m7
	jmp r7
apply_move	st r0,s0
	st r1,s1
	st r2,s2
	st r3,s3
	st r4,s4
	st r7,s7
	ldi r1,rowat
	ldi r2,colat
	jsr grid_address
	add r3,r0,#0
	ld r0,s0
	jsr safe_move
	add r1,r1,#0
	brn refuse
	sti r1,rowat
	sti r2,colat
	jsr grid_address
	ld r4,star
	str r4,r0,#0
	ld r4,space
	str r4,r3,#0
; The wall is where two pointers meet, walking towards each other.
walk	not r1,r3
	add r1,r1,#1
	add r1,r1,r0
	brz wall
	brp nearer
	add r0,r0,#2
	add r3,r3,#-2
nearer	add r0,r0,#-1
	add r3,r3,#1
	brnzp walk
wall	str r4,r0,#0
	brnzp leave
refuse	lea r0,oops
	trap x22
leave	ld r0,s0
	ld r1,s1
	ld r2,s2
	ld r3,s3
	ld r4,s4
	ld r7,s7
	jmp r7
oops	.stringz "unsafe"
is_simba_home	st r0,m0
	ldi r0,rowat
	ldi r2,hrowat
	not r2,r2
	add r2,r2,#1
	add r2,r2,r0
	brnp hend
	ldi r0,colat
	ldi r2,hcolat
	not r2,r2
	add r2,r2,#1
	add r2,r2,r0
hend	ld r0,m0
	add r2,r2,#0
	brnp no
	jmp r7
	.end
	.orig x5000
	.fill x6100
	.end
	.orig x6100
	.fill x3200
	.fill 2
	.fill 1
	.fill x49
	.end
	.orig x3200
	.fill x9000
	.fill 0
	.fill 1
	.fill x23
	.end
	.orig x9000
	.fill x5004
	.fill 1
	.fill 1
	.fill x23
	.end
	.orig x5004
	.fill xC350
	.fill 3
	.fill 5
	.fill x23
	.end
	.orig xC350
	.fill x7FFE
	.fill 4
	.fill 7
	.fill x48
	.end
	.orig x7FFE
	.fill x5100
	.fill 4
	.fill 4
	.fill x23
	.end
	.orig x5100
	.fill xFD00
	.fill 5
	.fill 6
	.fill x23
	.end
	.orig xFD00
	.fill x3000
	.fill 6
	.fill 3
	.fill x23
	.end
	.orig x3000
	.fill 0
	.fill 7
	.fill 0
	.fill x23
	.end
