Ёж & "Fläg" <1>
Author: Ann O'Nym
Copyright: © 2020 Ann
License: CC0-1.0
: rows
2 2

5
1 1
: columns
1 1
1 2
1
1 1
1 2

: end
