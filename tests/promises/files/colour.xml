<?xml version="1.0" encoding="UTF-8"?>
<puzzleset>
<puzzle type="grid" defaultcolor="a">
<title>Ёж &amp; "Fläg" &lt;1&gt;</title>
<author>Ann O'Nym</author>
<copyright>© 2020 Ann</copyright>
<note>License: CC0-1.0</note>
<color name="white" char=".">fff8e0</color>
<color name="a" char="a">cc0000</color>
<color name="b" char="b">000000</color>
<color name="c" char="c">2060d0</color>
<clues type="columns">
<line><count color="a">1</count><count color="a">1</count></line>
<line><count color="a">1</count><count color="b">1</count></line>
<line><count color="b">2</count></line>
<line><count color="c">1</count></line>
<line><count color="c">3</count></line>
</clues>
<clues type="rows">
<line><count color="a">2</count><count color="b">1</count><count color="c">1</count></line>
<line><count color="b">2</count><count color="c">2</count></line>
<line><count color="a">1</count><count color="c">1</count></line>
</clues>
<solution type="goal"><image>
|aab.c|
|.bbcc|
|a...c|
</image></solution>
<solution type="saved" id="givens"><image>
|a??.?|
|?????|
|?????|
</image></solution>
</puzzle>
</puzzleset>
