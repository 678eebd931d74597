; Program 3 at x3000. LOAD_JUNGLE takes the list apart as it goes, and the routines set up a
; stack of their own, inside the program.
  .ORIG x3000
  JSR DISPLAY_JUNGLE
  LEA R0, INITIAL
  PUTS
  LDI R0, BLOCKS
  JSR LOAD_JUNGLE
  JSR DISPLAY_JUNGLE
  LEA R0, LOADED
  PUTS
  HALT
INITIAL: .STRINGZ "\nJungle Initial\n"
LOADED: .STRINGZ "\nJungle Loaded\n"
BLOCKS: .FILL x5000
GRID:
  .STRINGZ "+-+-+-+-+-+-+-+-+"
  .STRINGZ "| | | | | | | | |"
  .STRINGZ "+-+-+-+-+-+-+-+-+"
  .STRINGZ "| | | | | | | | |"
  .STRINGZ "+-+-+-+-+-+-+-+-+"
  .STRINGZ "| | | | | | | | |"
  .STRINGZ "+-+-+-+-+-+-+-+-+"
  .STRINGZ "| | | | | | | | |"
  .STRINGZ "+-+-+-+-+-+-+-+-+"
  .STRINGZ "| | | | | | | | |"
  .STRINGZ "+-+-+-+-+-+-+-+-+"
  .STRINGZ "| | | | | | | | |"
  .STRINGZ "+-+-+-+-+-+-+-+-+"
  .STRINGZ "| | | | | | | | |"
  .STRINGZ "+-+-+-+-+-+-+-+-+"
  .STRINGZ "| | | | | | | | |"
  .STRINGZ "+-+-+-+-+-+-+-+-+"
CURRENT_ROW: .BLKW 1
CURRENT_COL: .BLKW 1
HOME_ROW: .BLKW 1
HOME_COL: .BLKW 1

LOAD_JUNGLE:
  ST R6, OLD_R6
  LEA R6, OLD_R6
  STR R7, R6, #-1
  STR R0, R6, #-2
  STR R1, R6, #-3
  STR R2, R6, #-4
UNLINK:
  LDI R0, HEAD
  BRz RESTORE
  LDR R1, R0, #0
  STI R1, HEAD
  AND R1, R1, #0
  STR R1, R0, #0
  LDR R1, R0, #1
  LDR R2, R0, #2
  LDR R7, R0, #3
  STR R7, R6, #-5
  LD R0, MINUS_H
  ADD R0, R0, R7
  BRn PLACE
  BRp SIMBA
  ST R1, HOME_ROW
  ST R2, HOME_COL
  BR PLACE
SIMBA:
  ST R1, CURRENT_ROW
  ST R2, CURRENT_COL
  LD R7, STAR
  STR R7, R6, #-5
PLACE:
  JSR GRID_ADDRESS
  LDR R7, R6, #-5
  STR R7, R0, #0
  BR UNLINK

GRID_ADDRESS:
  ST R1, OLD_R1
  ADD R0, R1, R1
  ADD R0, R0, R1
  ADD R1, R0, R0
  ADD R1, R1, R0
  ADD R1, R1, R1
  ADD R1, R1, R2
  ADD R1, R1, #9
  LD R0, START
  ADD R0, R0, R1
  ADD R0, R0, R1
  ADD R0, R0, #1
  LD R1, OLD_R1
  RET

DISPLAY_JUNGLE:
  ST R6, OLD_R6
  LEA R6, OLD_R6
  STR R7, R6, #-1
  STR R0, R6, #-2
  STR R1, R6, #-3
  STR R2, R6, #-4
  LEA R0, NUMBERS
  PUTS
  LD R1, START
  LD R2, DIGIT
  JSR WALLS
ROW:
  ADD R0, R2, #0
  JSR LINE
  JSR WALLS
  ADD R2, R2, #1
  AND R0, R2, #8
  BRz ROW
RESTORE:
  LDR R7, R6, #-1
  LDR R0, R6, #-2
  LDR R1, R6, #-3
  LDR R2, R6, #-4
  LD R6, OLD_R6
  RET
WALLS:
  LD R0, SPACE
LINE:
  STR R7, R6, #-5
  ST R0, LABEL
  LEA R0, MARGIN
  PUTS
  ADD R0, R1, #0
  PUTS
  ADD R1, R1, #15
  ADD R1, R1, #3
  LDR R7, R6, #-5
  RET

HEAD: .FILL x5000
START: .FILL GRID
MINUS_H: .FILL #-72
STAR: .FILL x2A
DIGIT: .FILL x30
NUMBERS: .STRINGZ "\n   0 1 2 3 4 5 6 7 "
MARGIN: .FILL x0A
LABEL: .BLKW 1
SPACE: .STRINGZ " "
OLD_R1: .BLKW 1
  .BLKW 5
OLD_R6: .BLKW 1
  .END
