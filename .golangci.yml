version: "2"
run:
  build-tags: [no_emoji, probe, e2e, compat, mutants, packages]
linters:
  default: standard
  enable:
    - containedctx
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gocritic
    - gocyclo
    - gosec
    - lll
    - misspell
    - nilerr
    - noctx
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    gocritic:
      enabled-checks: [initClause]
    gocyclo:
      min-complexity: 25
    lll:
      line-length: 120
      tab-width: 4
    misspell:
      ignore-rules: [cancelled]
    gosec:
      excludes:
        - G115 # narrowing conversions: ours are of digits, counts and ports
        - G304 # files named by the player are the point of import and verify
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        board-imports-nothing-above:
          files: ["**/board/**"]
          deny:
            - { pkg: bullpen/net, desc: "imports run app → net → board" }
            - { pkg: bullpen/app, desc: "imports run app → net → board" }
        net-imports-no-app:
          files: ["**/net/**"]
          deny:
            - { pkg: bullpen/app, desc: "imports run app → net → board" }
        cores-are-pure:
          files: ["**/board/**", "**/net/duel/**", "**/net/lobby/**", "**/net/race/**", "**/net/seats/**", "**/net/tournament/**", "**/net/internal/**", "!$test", "!**/bookgen/**"]
          deny:
            - { pkg: os, desc: "a core does no I/O" }
            - { pkg: net$, desc: "a core does no I/O" }
            - { pkg: net/http, desc: "a core does no I/O" }
            - { pkg: log, desc: "a core does no I/O" }
            - { pkg: crypto/rand, desc: "a core is handed its randomness" }
        cores-know-no-links:
          files: ["**/net/duel/**", "**/net/lobby/**", "**/net/race/**", "**/net/seats/**", "**/net/tournament/**"]
          deny:
            - { pkg: bullpen/net/wire, desc: "a core is handed its messages" }
            - { pkg: bullpen/net/mesh, desc: "a core is handed its messages" }
            - { pkg: bullpen/net/lan, desc: "a core is handed its messages" }
            - { pkg: bullpen/net/wan, desc: "a core is handed its messages" }
            - { pkg: bullpen/net/mailbox, desc: "a core is handed its messages" }
        links-know-no-transport:
          files: ["**/net/wire/**", "**/net/mesh/**"]
          deny:
            - { pkg: bullpen/net/lan, desc: "a transport hands its streams to the mesh" }
            - { pkg: bullpen/net/wan, desc: "a transport hands its streams to the mesh" }
            - { pkg: bullpen/net/mailbox, desc: "a transport hands its streams to the mesh" }
        links-know-no-games:
          files: ["**/net/mesh/**", "**/net/lan/**", "**/net/wan/**", "**/net/mailbox/**", "!**/net/wan/invitation.go", "!$test"]
          deny:
            - { pkg: bullpen/board, desc: "a link carries frames and does not read them" }
            - { pkg: bullpen/net/duel, desc: "a link carries frames and does not read them" }
            - { pkg: bullpen/net/lobby, desc: "a link carries frames and does not read them" }
            - { pkg: bullpen/net/race, desc: "a link carries frames and does not read them" }
            - { pkg: bullpen/net/tournament, desc: "a link carries frames and does not read them" }
        browsers-only-play:
          files: ["**/app/web/**"]
          deny:
            - { pkg: bullpen/app/play, desc: "a browser can do only what web.Game has" }
            - { pkg: bullpen/app/hub, desc: "a browser can do only what web.Game has" }
            - { pkg: bullpen/app/store, desc: "a browser can do only what web.Game has" }
        services-stand-apart:
          list-mode: strict
          files: ["**/app/duels/**", "**/app/watching/**", "**/app/ladder/**", "**/app/racing/**", "**/app/tournaments/**", "**/app/serving/**", "**/app/inviting/**", "**/app/solo/**", "!$test"]
          allow: [$gostd, github.com, golang.org, bullpen/board, bullpen/net, bullpen/app/internal, bullpen/app/store, bullpen/app/text, bullpen/app/web, bullpen/app/hub, bullpen/app/duels]
        guests-are-players-of-their-own:
          list-mode: strict
          files: ["**/app/guests/**", "**/app/light/**", "!$test"]
          allow: [$gostd, github.com, bullpen/board, bullpen/net, bullpen/app/internal, bullpen/app/store, bullpen/app/text, bullpen/app/explain, bullpen/app/web, bullpen/app/hub, bullpen/app/duels, bullpen/app/light, bullpen/app/bots, bullpen/app/tournaments]
        hub-knows-no-service:
          list-mode: strict
          files: ["**/app/hub/**", "!$test"]
          allow: [$gostd, github.com, golang.org, bullpen/board, bullpen/net, bullpen/app/internal, bullpen/app/store, bullpen/app/hub]
        areas-stand-apart:
          list-mode: lax
          files: ["**/app/ui/internal/**"]
          allow: [bullpen/app/ui/internal/shell, bullpen/app/ui/internal/views]
          deny:
            - { pkg: bullpen/app/ui/internal, desc: "the window hands an area what it needs of another" }
        shell-plays-no-games:
          files: ["**/app/ui/internal/shell/**"]
          deny:
            - { pkg: bullpen/app/play, desc: "only an area or the window knows the player" }
            - { pkg: bullpen/app/hub, desc: "only an area or the window knows the player" }
        only-ui-has-fyne:
          files: ["$all", "!**/app/ui/**", "!$test"]
          deny:
            - { pkg: fyne.io, desc: "only app/ui knows the window" }
        only-transports-have-sockets:
          files: ["$all", "!**/net/lan/**", "!**/net/wan/**", "!$test"]
          deny:
            - { pkg: github.com/hashicorp/mdns, desc: "only net/lan reaches other machines" }
            - { pkg: github.com/libp2p/go-libp2p/p2p, desc: "only a transport reaches other machines" }
        only-web-and-the-mailbox-have-http:
          files: ["$all", "!**/app/web/**", "!**/net/mailbox/**", "!$test"]
          deny:
            - { pkg: net/http, desc: "the game asks no web server but a mailbox for anything" }
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^time\.(Now|Since|Until|Sleep|After|AfterFunc|NewTimer|NewTicker)$
          msg: a core is handed the time
        - pattern: ^rand\.(IntN|N|Uint64|Float64|Shuffle|Perm)$
          msg: a core is handed its randomness
  exclusions:
    rules:
      # forbidigo guards the pure cores alone.
      - { linters: [forbidigo], path-except: "^(board|net/duel|net/lobby|net/race|net/seats|net/tournament)/" }
      - { linters: [forbidigo], path: "_test\\.go$|bookgen" }
      - { linters: [lll], path: "_test\\.go$" }
      # Tests seed their randomness, index their own scripts, and run programs of their own choosing.
      - { linters: [gosec], path: "_test\\.go$", text: "G404|G204|G602|G702|G703" }
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [bullpen]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
