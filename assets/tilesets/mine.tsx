<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="mine" tilewidth="16" tileheight="16" tilecount="816" columns="16">
 <image source="mine.png" width="256" height="816"/>
 <tile id="47" probability="0.08"/>
 <tile id="48" probability="0.08"/>
 <tile id="49" probability="0.08"/>
 <tile id="50" probability="0.08"/>
 <tile id="51" probability="0.08"/>
 <tile id="52" probability="0.08"/>
 <tile id="53" probability="0.08"/>
 <tile id="111" probability="0.08"/>
 <tile id="112" probability="0.08"/>
 <tile id="113" probability="0.08"/>
 <tile id="114" probability="0.08"/>
 <tile id="115" probability="0.08"/>
 <tile id="116" probability="0.08"/>
 <tile id="117" probability="0.08"/>
 <tile id="175" probability="0.08"/>
 <tile id="176" probability="0.08"/>
 <tile id="177" probability="0.08"/>
 <tile id="178" probability="0.08"/>
 <tile id="179" probability="0.08"/>
 <tile id="180" probability="0.08"/>
 <tile id="181" probability="0.08"/>
 <tile id="239" probability="0.08"/>
 <tile id="240" probability="0.08"/>
 <tile id="241" probability="0.08"/>
 <tile id="242" probability="0.08"/>
 <tile id="243" probability="0.08"/>
 <tile id="244" probability="0.08"/>
 <tile id="245" probability="0.08"/>
 <tile id="303" probability="0.08"/>
 <tile id="304" probability="0.08"/>
 <tile id="305" probability="0.08"/>
 <tile id="306" probability="0.08"/>
 <tile id="307" probability="0.08"/>
 <tile id="308" probability="0.08"/>
 <tile id="309" probability="0.08"/>
 <tile id="367" probability="0.08"/>
 <tile id="368" probability="0.08"/>
 <tile id="369" probability="0.08"/>
 <tile id="370" probability="0.08"/>
 <tile id="371" probability="0.08"/>
 <tile id="372" probability="0.08"/>
 <tile id="373" probability="0.08"/>
 <tile id="431" probability="0.08"/>
 <tile id="432" probability="0.08"/>
 <tile id="433" probability="0.08"/>
 <tile id="434" probability="0.08"/>
 <tile id="435" probability="0.08"/>
 <tile id="436" probability="0.08"/>
 <tile id="437" probability="0.08"/>
 <tile id="495" probability="0.08"/>
 <tile id="496" probability="0.08"/>
 <tile id="497" probability="0.08"/>
 <tile id="498" probability="0.08"/>
 <tile id="499" probability="0.08"/>
 <tile id="500" probability="0.08"/>
 <tile id="501" probability="0.08"/>
 <tile id="512" type="one_way"/>
 <tile id="513" type="one_way"/>
 <tile id="514" type="one_way"/>
 <tile id="515" type="ladder"/>
 <tile id="516" type="ladder"/>
 <tile id="517"><properties><property name="stamp" value="shadow 1x1"/></properties></tile>
 <tile id="518"><properties><property name="stamp" value="pebbles 1x1"/></properties></tile>
 <tile id="519"><properties><property name="stamp" value="stone 1x1"/></properties></tile>
 <tile id="520"><properties><property name="stamp" value="stalagmite 1x1"/></properties></tile>
 <tile id="521"><properties><property name="stamp" value="stalactite 1x1"/></properties></tile>
 <tile id="522"><properties><property name="stamp" value="long_stalactite 1x2"/></properties></tile>
 <tile id="523"><properties><property name="stamp" value="spire 1x2"/></properties></tile>
 <tile id="524"><properties><property name="stamp" value="boulder 2x1"/></properties></tile>
 <tile id="528"><properties><property name="stamp" value="outcrop 3x2"/></properties></tile>
 <tile id="526"><properties><property name="stamp" value="buried_stones 2x2"/></properties></tile>
 <tile id="531"><properties><property name="stamp" value="strata 4x1"/></properties></tile>
 <tile id="535"><properties><property name="stamp" value="fossil 2x2"/></properties></tile>
 <tile id="547"><properties><property name="stamp" value="crater 3x2"/></properties></tile>
 <tile id="540"><properties><property name="stamp" value="crack 2x1"/></properties></tile>
 <tile id="553"><properties><property name="stamp" value="gravel 2x2"/></properties></tile>
 <tile id="537"><properties><property name="stamp" value="post 1x1"/></properties></tile>
 <tile id="550"><properties><property name="stamp" value="girder 1x1"/></properties></tile>
 <tile id="555"><properties><property name="stamp" value="riser 1x1"/></properties></tile>
 <tile id="556"><properties><property name="stamp" value="pipe 1x1"/></properties></tile>
 <tile id="557"><properties><property name="stamp" value="chain 1x1"/></properties></tile>
 <tile id="558"><properties><property name="stamp" value="railing 1x1"/></properties></tile>
 <tile id="560"><properties><property name="stamp" value="cable 3x1"/></properties></tile>
 <tile id="566"><properties><property name="stamp" value="crates 2x2"/></properties></tile>
 <tile id="559"><properties><property name="stamp" value="grate 1x1"/></properties></tile>
 <tile id="571"><properties><property name="stamp" value="roundel 4x4"/></properties></tile>
 <tile id="568"><properties><property name="stamp" value="pilaster 1x1"/></properties></tile>
 <tile id="575"><properties><property name="stamp" value="capital 1x1"/></properties></tile>
 <tile id="576"><properties><property name="stamp" value="dado 1x1"/></properties></tile>
 <tile id="577"><properties><property name="stamp" value="lamp 1x1"/></properties></tile>
 <tile id="578"><properties><property name="stamp" value="lamp_post 1x3"/></properties></tile>
 <tile id="579"><properties><property name="stamp" value="mast 3x6"/></properties></tile>
 <tile id="584"><properties><property name="stamp" value="arrow 1x1"/></properties></tile>
 <tile id="585"><properties><property name="stamp" value="screen 2x1"/></properties></tile>
 <tile id="592"><properties><property name="stamp" value="console 2x2"/></properties></tile>
 <tile id="598"><properties><property name="stamp" value="fan 2x2"/></properties></tile>
 <tile id="600"><properties><property name="stamp" value="window 3x2"/></properties></tile>
 <tile id="624"><properties><property name="stamp" value="tank 2x3"/></properties></tile>
 <tile id="630"><properties><property name="stamp" value="dish 3x4"/></properties></tile>
 <tile id="633"><properties><property name="stamp" value="dome 6x3"/></properties></tile>
 <tile id="591"><properties><property name="stamp" value="crystal 1x1"/></properties></tile>
 <tile id="672"><properties><property name="stamp" value="crystals 2x2"/></properties></tile>
 <tile id="607"><properties><property name="stamp" value="hanging_crystal 1x1"/></properties></tile>
 <tile id="674"><properties><property name="stamp" value="vein 2x1"/></properties></tile>
 <tile id="623"><properties><property name="stamp" value="mushrooms 1x1"/></properties></tile>
 <tile id="626"><properties><property name="stamp" value="rails 1x1"/></properties></tile>
 <tile id="676"><properties><property name="stamp" value="cart 2x2"/></properties></tile>
 <tile id="681"><properties><property name="stamp" value="drill 6x3"/></properties></tile>
 <tile id="704"><properties><property name="stamp" value="headframe 4x7"/></properties></tile>
 <tile id="708"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,16 16,16 16,0"/></object></objectgroup></tile>
 <tile id="709"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,16 16,16 16,8"/></object></objectgroup></tile>
 <tile id="710"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,16 16,16 16,0 0,8"/></object></objectgroup></tile>
 <tile id="711"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,16 16,16 16,8 0,8"/></object></objectgroup></tile>
 <tile id="712"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="5,16 11,16 11,0 5,0"/></object></objectgroup></tile>
 <tile id="729"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,16 16,16 16,0"/></object></objectgroup></tile>
 <tile id="730"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,16 16,16 16,8"/></object></objectgroup></tile>
 <tile id="731"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,16 16,16 16,0 0,8"/></object></objectgroup></tile>
 <tile id="732"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="0,16 16,16 16,8 0,8"/></object></objectgroup></tile>
 <tile id="733"><objectgroup draworder="index"><object id="1" x="0" y="0"><polygon points="5,16 11,16 11,0 5,0"/></object></objectgroup></tile>
 <wangsets>
  <wangset name="Rock" type="mixed" tile="46">
   <wangcolor name="Rock" color="#d17a3e" tile="46" probability="1"/>
   <wangtile tileid="0" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="1" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="2" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="3" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="4" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="5" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="6" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="7" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="8" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="9" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="10" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="11" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="12" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="13" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="14" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="15" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="16" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="17" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="18" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="19" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="20" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="21" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="22" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="23" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="24" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="25" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="26" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="27" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="28" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="29" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="30" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="31" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="32" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="33" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="34" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="35" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="36" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="37" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="38" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="39" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="40" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="41" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="42" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="43" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="44" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="45" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="46" wangid="0,0,0,0,0,0,0,0"/>
   <wangtile tileid="47" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="48" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="49" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="50" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="51" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="52" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="53" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="54" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="55" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="56" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="57" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="58" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="59" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="60" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="61" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="62" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="63" wangid="1,1,1,1,1,0,0,0"/>
  </wangset>
  <wangset name="Wall" type="mixed" tile="110">
   <wangcolor name="Wall" color="#d17a3e" tile="110" probability="1"/>
   <wangtile tileid="64" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="65" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="66" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="67" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="68" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="69" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="70" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="71" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="72" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="73" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="74" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="75" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="76" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="77" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="78" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="79" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="80" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="81" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="82" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="83" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="84" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="85" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="86" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="87" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="88" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="89" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="90" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="91" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="92" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="93" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="94" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="95" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="96" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="97" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="98" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="99" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="100" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="101" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="102" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="103" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="104" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="105" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="106" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="107" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="108" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="109" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="110" wangid="0,0,0,0,0,0,0,0"/>
   <wangtile tileid="111" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="112" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="113" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="114" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="115" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="116" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="117" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="118" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="119" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="120" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="121" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="122" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="123" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="124" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="125" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="126" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="127" wangid="1,1,1,1,1,0,0,0"/>
  </wangset>
  <wangset name="Back rock" type="mixed" tile="174">
   <wangcolor name="Back rock" color="#d17a3e" tile="174" probability="1"/>
   <wangtile tileid="128" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="129" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="130" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="131" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="132" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="133" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="134" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="135" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="136" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="137" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="138" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="139" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="140" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="141" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="142" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="143" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="144" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="145" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="146" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="147" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="148" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="149" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="150" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="151" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="152" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="153" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="154" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="155" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="156" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="157" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="158" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="159" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="160" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="161" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="162" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="163" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="164" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="165" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="166" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="167" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="168" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="169" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="170" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="171" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="172" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="173" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="174" wangid="0,0,0,0,0,0,0,0"/>
   <wangtile tileid="175" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="176" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="177" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="178" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="179" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="180" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="181" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="182" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="183" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="184" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="185" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="186" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="187" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="188" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="189" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="190" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="191" wangid="1,1,1,1,1,0,0,0"/>
  </wangset>
  <wangset name="Back wall" type="mixed" tile="238">
   <wangcolor name="Back wall" color="#d17a3e" tile="238" probability="1"/>
   <wangtile tileid="192" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="193" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="194" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="195" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="196" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="197" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="198" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="199" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="200" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="201" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="202" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="203" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="204" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="205" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="206" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="207" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="208" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="209" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="210" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="211" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="212" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="213" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="214" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="215" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="216" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="217" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="218" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="219" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="220" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="221" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="222" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="223" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="224" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="225" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="226" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="227" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="228" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="229" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="230" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="231" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="232" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="233" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="234" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="235" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="236" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="237" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="238" wangid="0,0,0,0,0,0,0,0"/>
   <wangtile tileid="239" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="240" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="241" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="242" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="243" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="244" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="245" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="246" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="247" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="248" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="249" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="250" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="251" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="252" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="253" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="254" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="255" wangid="1,1,1,1,1,0,0,0"/>
  </wangset>
  <wangset name="Top-down wall" type="mixed" tile="302">
   <wangcolor name="Top-down wall" color="#d17a3e" tile="302" probability="1"/>
   <wangtile tileid="256" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="257" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="258" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="259" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="260" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="261" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="262" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="263" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="264" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="265" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="266" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="267" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="268" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="269" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="270" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="271" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="272" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="273" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="274" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="275" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="276" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="277" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="278" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="279" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="280" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="281" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="282" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="283" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="284" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="285" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="286" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="287" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="288" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="289" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="290" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="291" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="292" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="293" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="294" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="295" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="296" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="297" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="298" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="299" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="300" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="301" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="302" wangid="0,0,0,0,0,0,0,0"/>
   <wangtile tileid="303" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="304" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="305" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="306" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="307" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="308" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="309" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="310" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="311" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="312" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="313" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="314" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="315" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="316" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="317" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="318" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="319" wangid="1,1,1,1,1,0,0,0"/>
  </wangset>
  <wangset name="Top-down ground" type="mixed" tile="366">
   <wangcolor name="Top-down ground" color="#d17a3e" tile="366" probability="1"/>
   <wangtile tileid="320" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="321" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="322" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="323" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="324" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="325" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="326" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="327" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="328" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="329" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="330" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="331" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="332" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="333" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="334" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="335" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="336" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="337" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="338" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="339" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="340" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="341" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="342" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="343" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="344" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="345" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="346" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="347" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="348" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="349" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="350" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="351" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="352" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="353" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="354" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="355" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="356" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="357" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="358" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="359" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="360" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="361" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="362" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="363" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="364" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="365" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="366" wangid="0,0,0,0,0,0,0,0"/>
   <wangtile tileid="367" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="368" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="369" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="370" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="371" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="372" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="373" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="374" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="375" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="376" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="377" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="378" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="379" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="380" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="381" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="382" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="383" wangid="1,1,1,1,1,0,0,0"/>
  </wangset>
  <wangset name="Top-down deck" type="mixed" tile="430">
   <wangcolor name="Top-down deck" color="#d17a3e" tile="430" probability="1"/>
   <wangtile tileid="384" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="385" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="386" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="387" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="388" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="389" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="390" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="391" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="392" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="393" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="394" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="395" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="396" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="397" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="398" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="399" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="400" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="401" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="402" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="403" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="404" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="405" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="406" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="407" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="408" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="409" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="410" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="411" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="412" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="413" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="414" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="415" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="416" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="417" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="418" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="419" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="420" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="421" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="422" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="423" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="424" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="425" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="426" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="427" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="428" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="429" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="430" wangid="0,0,0,0,0,0,0,0"/>
   <wangtile tileid="431" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="432" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="433" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="434" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="435" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="436" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="437" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="438" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="439" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="440" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="441" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="442" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="443" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="444" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="445" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="446" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="447" wangid="1,1,1,1,1,0,0,0"/>
  </wangset>
  <wangset name="Deep rock" type="mixed" tile="494">
   <wangcolor name="Deep rock" color="#d17a3e" tile="494" probability="1"/>
   <wangtile tileid="448" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="449" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="450" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="451" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="452" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="453" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="454" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="455" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="456" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="457" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="458" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="459" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="460" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="461" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="462" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="463" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="464" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="465" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="466" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="467" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="468" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="469" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="470" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="471" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="472" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="473" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="474" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="475" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="476" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="477" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="478" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="479" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="480" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="481" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="482" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="483" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="484" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="485" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="486" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="487" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="488" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="489" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="490" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="491" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="492" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="493" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="494" wangid="0,0,0,0,0,0,0,0"/>
   <wangtile tileid="495" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="496" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="497" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="498" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="499" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="500" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="501" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="502" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="503" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="504" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="505" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="506" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="507" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="508" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="509" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="510" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="511" wangid="1,1,1,1,1,0,0,0"/>
  </wangset>
 </wangsets>
</tileset>
