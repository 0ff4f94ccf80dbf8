Ёж & "Fläg" <1>
Author: Ann O'Nym
Copyright: © 2020 Ann
License: CC0-1.0
#d
   0:.  #fff8e0
   a:a  #cc0000
   b:b  #000000
   c:c  #2060d0
: rows
2a 1b 1c
2b 2c
1a 1c
: columns
1a 1a
1a 1b
2b
1c
3c
: end
