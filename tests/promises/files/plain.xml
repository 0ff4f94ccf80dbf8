<?xml version="1.0" encoding="UTF-8"?>
<puzzleset>
<puzzle type="grid" defaultcolor="black">
<title>Ёж &amp; "Fläg" &lt;1&gt;</title>
<author>Ann O'Nym</author>
<copyright>© 2020 Ann</copyright>
<note>License: CC0-1.0</note>
<color name="white" char=".">ffffff</color>
<color name="black" char="X">000000</color>
<clues type="columns">
<line><count>1</count><count>1</count></line>
<line><count>1</count><count>2</count></line>
<line><count>1</count></line>
<line><count>1</count><count>1</count></line>
<line><count>1</count><count>2</count></line>
<line></line>
</clues>
<clues type="rows">
<line><count>2</count><count>2</count></line>
<line></line>
<line><count>5</count></line>
<line><count>1</count><count>1</count></line>
</clues>
<solution type="goal"><image>
|XX.XX.|
|......|
|XXXXX.|
|.X..X.|
</image></solution>
<solution type="saved" id="givens"><image>
|X?.???|
|??????|
|??????|
|??????|
</image></solution>
</puzzle>
</puzzleset>
