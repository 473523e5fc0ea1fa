<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>game.bullpen.Bullpen</id>
  <metadata_license>CC0-1.0</metadata_license>
  <name>Bullpen</name>
  <summary>Bulls and Cows: alone, in a duel or with a class</summary>
  <summary xml:lang="ru">Быки и коровы: в одиночку, в дуэли или всем классом</summary>
  <summary xml:lang="es">Toros y vacas: a solas, en duelo o con toda la clase</summary>
  <description>
    <p>
      Crack a secret number from the bulls and cows that each guess earns. Play the daily number, solve puzzles,
      and learn from eight short lessons and a coach.
    </p>
    <p xml:lang="ru">
      Разгадайте тайное число по быкам и коровам, которые приносит каждая попытка. Играйте в число дня, решайте задачи
      и учитесь: в игре восемь коротких уроков и тренер.
    </p>
    <p xml:lang="es">
      Descifra un número secreto con los toros y las vacas de cada intento. Juega al reto diario, resuelve acertijos
      y aprende con ocho lecciones breves y un entrenador.
    </p>
    <p>
      Duel a colleague on your network, a guest with a phone, or a friend in another home. Hold a race for a class,
      or a tournament for a club, on their phones. There is no account.
    </p>
    <p xml:lang="ru">
      Вызовите на дуэль коллегу в своей сети, гостя с телефоном или друга из другого дома. Проведите гонку для класса
      или турнир для клуба: игрокам хватит телефонов. Учётная запись не нужна.
    </p>
    <p xml:lang="es">
      Reta a un colega de tu red, a un invitado con móvil o a un amigo en otra casa. Organiza una carrera para una clase
      o un torneo para un club, desde sus móviles. No hace falta cuenta.
    </p>
  </description>
  <launchable type="desktop-id">game.bullpen.Bullpen.desktop</launchable>
  <provides>
    <binary>bullpen</binary>
    <mediatype>x-scheme-handler/bullpen</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="1.2.0" date="2027-01-01"/>
    <release version="1.1.0" date="2026-12-26"/>
    <release version="1.0.0" date="2026-12-25"/>
  </releases>
</component>
