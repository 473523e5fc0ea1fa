# The .deb and the .rpm. .ci/package fills in the marked words, and stages the files with ./install.
name: bullpen
version: "@VERSION@"
arch: "@ARCH@"
section: games
priority: optional
maintainer: Bullpen maintainers <bullpen@localhost>
description: |-
  Bulls and Cows: alone, in a duel or with a class
  Crack a secret number: as a daily puzzle, with a course and a coach, or in a
  duel with a friend near or far. Hold a race for a class or a tournament for
  a club, on their phones. There is no account.
contents:
  - src: root/usr
    dst: /usr
    type: tree
    disown_subtree: [/usr/share/icons/hicolor/*/apps, /usr/share/man/*, /usr/share/man/*/man6]
# Beside what the program is linked with, GLFW loads EGL and the drivers as it runs.
overrides:
  deb:
    depends: [@DEB_LINKED@, libgl1-mesa-dri, libegl1, hicolor-icon-theme, desktop-file-utils]
  rpm:
    # By the libraries' own names, which Fedora and openSUSE share.
    depends: [@RPM_LINKED@, libEGL.so.1()(64bit), hicolor-icon-theme]
    recommends: [mesa-dri-drivers]
