// SPDX-License-Identifier: MIT
pragma solidity ^0.8.0;

// Written for the tests. No contract here checks a reveal against its chain, so that a dealer can cheat.

/// Commit and reveal in the way that CardEntropy describes, with events of our own.
contract CardDealer {
    event DealerJoined(address indexed dealer, bytes32 tip);
    event DeckRequested(address indexed dealer, uint64 indexed sequence, address game, bytes32 userRandom);
    event LinkRevealed(address indexed dealer, uint64 indexed sequence, bytes32 link, bytes32 combinedSeed);

    address private immutable dealer = msg.sender;
    uint64 private next;
    mapping(uint64 => bytes32) private userRandoms;
    mapping(uint64 => CardGame) private games;

    constructor(bytes32 tip) {
        emit DealerJoined(dealer, tip);
    }

    function request(bytes32 userRandom) external returns (uint64 sequence) {
        sequence = next++;
        userRandoms[sequence] = userRandom;
        games[sequence] = CardGame(msg.sender);
        emit DeckRequested(dealer, sequence, msg.sender, userRandom);
    }

    function reveal(uint64 sequence, bytes32 link, bool stacked) external {
        bytes32 seed = keccak256(abi.encodePacked(userRandoms[sequence], link, sequence));
        uint8[52] memory deck;
        for (uint8 id = 0; id < 52; id++) deck[id] = id;
        for (uint256 place = 51; place > 0; place--) {
            uint256 other = uint256(keccak256(abi.encodePacked(seed, place))) % (place + 1);
            (deck[place], deck[other]) = (deck[other], deck[place]);
        }
        if (stacked) (deck[0], deck[40]) = (deck[40], deck[0]);
        emit LinkRevealed(dealer, sequence, link, seed);
        games[sequence].receiveDeck(sequence, deck);
    }
}

contract CardGame {
    event Dealt(address indexed player, uint64 indexed sequence, uint8[52] deck);

    CardDealer private immutable source;
    mapping(uint64 => address) private players;

    constructor(CardDealer dealer) {
        source = dealer;
    }

    function play(bytes32 userRandom) external {
        players[source.request(userRandom)] = msg.sender;
    }

    function receiveDeck(uint64 sequence, uint8[52] calldata deck) external {
        require(msg.sender == address(source));
        emit Dealt(players[sequence], sequence, deck);
    }
}

/// One provider, with the events of Pyth Entropy.
contract RandomNumbers {
    event Registered(address indexed provider, bytes extra);
    event Requested(address indexed provider, address indexed caller, uint64 indexed sequence, bytes32 user, uint32 gasLimit, bytes extra);
    event Revealed(address indexed provider, address indexed caller, uint64 indexed sequence, bytes32 result, bytes32 user, bytes32 link, bool failed, bytes returned, uint32 gasUsed, bytes extra);

    address private immutable provider = msg.sender;
    uint64 private next = 1;
    mapping(uint64 => bytes32) private users;
    mapping(uint64 => address) private callers;

    constructor(bytes32) {
        emit Registered(provider, "");
    }

    /// A new chain's commitment takes a sequence number.
    function register() external {
        next++;
        emit Registered(provider, "");
    }

    function play(bytes32 user) external {
        users[next] = user;
        callers[next] = msg.sender;
        emit Requested(provider, msg.sender, next++, user, 0, "");
    }

    function reveal(uint64 sequence, bytes32 link, bool stacked) external {
        bytes32 result = keccak256(abi.encodePacked(users[sequence], link, bytes32(uint256(stacked ? 1 : 0))));
        emit Revealed(provider, callers[sequence], sequence, result, users[sequence], link, false, "", 0, "");
    }
}

/// One provider, with Pyth Entropy's first events. Once upgraded, it logs a request with a callback in both versions.
contract FirstRandomNumbers {
    struct Request {
        address provider;
        uint64 sequence;
        uint32 hashes;
        bytes32 commitment;
        uint64 blockNumber;
        address caller;
        bool usesBlockHash;
        bool hasCallback;
    }

    event Requested(Request request);
    event RequestedWithCallback(address indexed provider, address indexed caller, uint64 indexed sequence, bytes32 user, Request request);
    event Revealed(Request request, bytes32 user, bytes32 link, bytes32 blockHash, bytes32 result);
    event RevealedWithCallback(Request request, bytes32 user, bytes32 link, bytes32 result);

    address private immutable provider = msg.sender;
    uint64 private next;
    bytes32 private anchor;
    uint64 private anchorSequence;
    bool private upgraded;
    mapping(uint64 => Request) private requests;
    mapping(uint64 => bytes32) private users;

    constructor(bytes32 tip) {
        register(tip);
    }

    function register(bytes32 tip) public {
        (anchor, anchorSequence) = (tip, next++);
    }

    function upgrade() external {
        upgraded = true;
    }

    function getRequest(address, uint64 sequence) external view returns (Request memory) {
        return requests[sequence];
    }

    function open(bytes32 user, bool usesBlockHash, bool hasCallback) private returns (Request memory request) {
        bytes32 commitment = keccak256(abi.encodePacked(keccak256(abi.encodePacked(user)), anchor));
        request = Request(provider, next, uint32(next - anchorSequence), commitment, uint64(block.number), msg.sender, usesBlockHash, hasCallback);
        (requests[next], users[next]) = (request, user);
        next++;
    }

    function play(bytes32 user) external {
        Request memory request = open(user, false, true);
        emit RequestedWithCallback(provider, msg.sender, request.sequence, user, request);
        if (upgraded) emit RandomNumbers.Requested(provider, msg.sender, request.sequence, user, 0, "");
    }

    /// The user value is in no log until the reveal.
    function playHidden(bytes32 user, bool usesBlockHash) external {
        emit Requested(open(user, usesBlockHash, false));
    }

    function reveal(uint64 sequence, bytes32 link, bool stacked) external {
        (Request memory request, bytes32 user) = (requests[sequence], users[sequence]);
        delete requests[sequence];
        if (sequence > anchorSequence) (anchor, anchorSequence) = (link, sequence);
        bytes32 blockHash = request.usesBlockHash ? blockhash(request.blockNumber) : bytes32(0);
        bytes32 result = keccak256(abi.encodePacked(user, link, stacked ? ~blockHash : blockHash));
        if (!request.hasCallback) emit Revealed(request, user, link, blockHash, result);
        else emit RevealedWithCallback(request, user, link, result);
        if (request.hasCallback && upgraded) emit RandomNumbers.Revealed(provider, request.caller, sequence, result, user, link, false, "", 1, "");
    }
}
