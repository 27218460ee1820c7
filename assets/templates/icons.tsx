<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="icons" tilewidth="48" tileheight="128" tilecount="31" columns="0" objectalignment="bottom">
 <tile id="0"><image width="14" height="24" source="icons/start.png"/></tile>
 <tile id="1"><image width="14" height="24" source="icons/spawn.png"/></tile>
 <tile id="2"><image width="15" height="24" source="icons/green_soldier.png"/></tile>
 <tile id="3"><image width="13" height="25" source="icons/blue_soldier.png"/></tile>
 <tile id="4"><image width="14" height="24" source="icons/sniper.png"/></tile>
 <tile id="5"><image width="18" height="24" source="icons/shield_bearer.png"/></tile>
 <tile id="6"><image width="20" height="18" source="icons/turret.png"/></tile>
 <tile id="7"><image width="19" height="16" source="icons/jumper.png"/></tile>
 <tile id="8"><image width="17" height="21" source="icons/zombie.png"/></tile>
 <tile id="9"><image width="31" height="18" source="icons/gunship.png"/></tile>
 <tile id="10"><image width="46" height="52" source="icons/warden.png"/></tile>
 <tile id="11"><image width="26" height="24" source="icons/nest.png"/></tile>
 <tile id="12"><image width="50" height="130" source="icons/rocket.png"/></tile>
 <tile id="13"><image width="11" height="32" source="icons/checkpoint.png"/></tile>
 <tile id="14"><image width="12" height="17" source="icons/barrel.png"/></tile>
 <tile id="15"><image width="30" height="23" source="icons/lander.png"/></tile>
 <tile id="16"><image width="14" height="11" source="icons/health.png"/></tile>
 <tile id="17"><image width="12" height="12" source="icons/armour.png"/></tile>
 <tile id="18"><image width="14" height="11" source="icons/ammo.png"/></tile>
 <tile id="19"><image width="10" height="10" source="icons/coin.png"/></tile>
 <tile id="20"><image width="12" height="13" source="icons/jetpack.png"/></tile>
 <tile id="21"><image width="28" height="37" source="icons/exit.png"/></tile>
 <tile id="22"><image width="19" height="16" source="icons/orb.png"/></tile>
 <tile id="23"><image width="38" height="45" source="icons/gate.png"/></tile>
 <tile id="24"><image width="14" height="8" source="icons/key.png"/></tile>
 <tile id="25"><image width="11" height="16" source="icons/switch.png"/></tile>
 <tile id="26"><image width="18" height="10" source="icons/spring.png"/></tile>
 <tile id="27"><image width="16" height="16" source="icons/sign.png"/></tile>
 <tile id="28"><image width="17" height="6" source="icons/weapon.png"/></tile>
 <tile id="29"><image width="26" height="38" source="icons/teleporter.png"/></tile>
 <tile id="30"><image width="28" height="33" source="icons/spawner.png"/></tile>
</tileset>
