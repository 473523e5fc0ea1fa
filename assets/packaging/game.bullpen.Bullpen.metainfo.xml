<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>game.bullpen.Bullpen</id>
  <metadata_license>CC0-1.0</metadata_license>
  <name>Bullpen</name>
  <summary>Bulls and Cows, alone or against friends</summary>
  <summary xml:lang="ru">Быки и коровы в одиночку или по локальной сети</summary>
  <summary xml:lang="es">Toros y vacas, a solas o en la red local</summary>
  <description>
    <p>
      Crack a secret number from the bulls and cows that each guess earns. Duel a friend near or far, with clocks
      and with no server or account. Hold a race for a class, on their phones. Or play the daily number, practise, and let the review show you a better move.
    </p>
  </description>
  <launchable type="desktop-id">game.bullpen.Bullpen.desktop</launchable>
  <provides>
    <binary>bullpen</binary>
    <mediatype>x-scheme-handler/bullpen</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="1.1.0" date="2026-12-26"/>
    <release version="1.0.0" date="2026-12-25"/>
  </releases>
</component>
