<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="ko">
<context>
    <name>AllowListPage</name>
    <message>
        <source>Allow-list</source>
        <translation>허용 목록</translation>
    </message>
    <message>
        <source>These values always leave as they are, such as your company&apos;s help line. Only the whole value counts. The list is kept encrypted.</source>
        <translation>회사 대표 전화번호처럼 여기에 적은 값은 항상 그대로 나갑니다. 값 전체가 일치할 때만 적용되며, 목록은 암호화해 보관합니다.</translation>
    </message>
    <message>
        <source>Use the allow-list</source>
        <translation>허용 목록 사용</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>값</translation>
    </message>
</context>
<context>
    <name>App</name>
    <message>
        <source>Cannot set start at login: {cause}.</source>
        <translation>로그인할 때 시작하도록 설정하지 못했습니다: {cause}.</translation>
    </message>
    <message>
        <source>The hotkey {keys} is not available here.</source>
        <translation>단축키 {keys}을(를) 여기서는 쓸 수 없습니다.</translation>
    </message>
</context>
<context>
    <name>BrowserPage</name>
    <message>
        <source>Browser</source>
        <translation>브라우저</translation>
    </message>
    <message>
        <source>The extension checks what you type, paste and attach on ChatGPT, Claude, Gemini, Copilot, Perplexity, DeepSeek, Grok and Wrtn.</source>
        <translation>확장 프로그램은 ChatGPT, Claude, Gemini, Copilot, Perplexity, DeepSeek, Grok, 뤼튼에서 입력하거나 붙여넣거나 첨부하는 내용을 검사합니다.</translation>
    </message>
    <message>
        <source>Ask me</source>
        <translation>물어보기</translation>
    </message>
    <message>
        <source>Never upload it</source>
        <translation>올리지 않기</translation>
    </message>
    <message>
        <source>A file that cannot be read</source>
        <translation>읽을 수 없는 파일</translation>
    </message>
    <message>
        <source>Further sites</source>
        <translation>추가 사이트</translation>
    </message>
    <message>
        <source>After you save, each browser asks you to allow the extension on the site.</source>
        <translation>저장하면 각 브라우저가 그 사이트에 대한 접근을 허용할지 묻습니다.</translation>
    </message>
    <message>
        <source>Your organisation&apos;s sites</source>
        <translation>조직에서 추가한 사이트</translation>
    </message>
    <message>
        <source>Store ids of the extension</source>
        <translation>스토어용 확장 프로그램 ID</translation>
    </message>
    <message>
        <source>Host name</source>
        <translation>호스트 이름</translation>
    </message>
</context>
<context>
    <name>BrowserSetup</name>
    <message>
        <source>Connect</source>
        <translation>연결</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>주소</translation>
    </message>
    <message>
        <source>Extension</source>
        <translation>확장 프로그램</translation>
    </message>
    <message>
        <source>No Chrome, Edge, Whale, Brave or Firefox was found.</source>
        <translation>Chrome, Edge, Whale, Brave, Firefox 중 설치된 브라우저를 찾지 못했습니다.</translation>
    </message>
    <message>
        <source>Protected. The extension is connected.</source>
        <translation>보호 중입니다. 확장 프로그램이 연결되어 있습니다.</translation>
    </message>
    <message>
        <source>Waiting for the browser to run the extension.</source>
        <translation>브라우저에서 확장 프로그램이 실행되기를 기다리고 있습니다.</translation>
    </message>
    <message>
        <source>Set up for another installation of Hushgate.</source>
        <translation>다른 위치에 설치된 Hushgate에 연결되어 있습니다.</translation>
    </message>
    <message>
        <source>Not set up.</source>
        <translation>설정되지 않았습니다.</translation>
    </message>
    <message>
        <source>1.  In {name}, open this address:</source>
        <translation>1.  {name}에서 다음 주소를 여세요.</translation>
    </message>
    <message>
        <source>2.  Switch on “Developer mode”, press “Load unpacked” and choose:</source>
        <translation>2.  “개발자 모드”를 켜고 “압축해제된 확장 프로그램 로드”를 누른 뒤 다음 폴더를 선택하세요.</translation>
    </message>
    <message>
        <source>3.  Reload any chat tabs that are open.</source>
        <translation>3.  열려 있는 채팅 탭을 새로 고치세요.</translation>
    </message>
    <message>
        <source>2.  Press “Load Temporary Add-on” and choose:</source>
        <translation>2.  “임시 부가 기능 로드”를 누른 뒤 다음 파일을 선택하세요.</translation>
    </message>
    <message>
        <source>Firefox drops an unsigned add-on when it quits.</source>
        <translation>서명되지 않은 부가 기능은 Firefox를 종료하면 사라집니다.</translation>
    </message>
</context>
<context>
    <name>CallDialog</name>
    <message>
        <source>Tool call – Hushgate</source>
        <translation>도구 호출 – Hushgate</translation>
    </message>
    <message>
        <source>{service} wrote this call. It holds: {kinds}.</source>
        <translation>{service}에서 작성한 호출입니다. 포함된 값: {kinds}</translation>
    </message>
    <message>
        <source>A tool call would send a high-risk value to another host</source>
        <translation>도구 호출이 고위험 값을 다른 호스트로 보내려고 합니다</translation>
    </message>
    <message>
        <source>It reads them from: {files}</source>
        <translation>값을 읽어 오는 파일: {files}</translation>
    </message>
    <message>
        <source>Let it run</source>
        <translation>실행 허용</translation>
    </message>
    <message>
        <source>&amp;Stop the call</source>
        <translation>호출 중단(&amp;S)</translation>
    </message>
    <message>
        <source>It names: {hosts}</source>
        <translation>호출에 적힌 호스트: {hosts}</translation>
    </message>
    <message>
        <source>The call does not say which host it reaches.</source>
        <translation>어느 호스트로 가는지는 호출에 나와 있지 않습니다.</translation>
    </message>
    <message>
        <source>Give it the real values</source>
        <translation>실제 값 제공</translation>
    </message>
    <message>
        <source>&amp;Keep the placeholders</source>
        <translation>자리표시자 유지(&amp;K)</translation>
    </message>
    <message>
        <source>Input for {tool}</source>
        <translation>{tool} 도구의 입력</translation>
    </message>
    <message>
        <source>A file or page that the agent read can make it ask for this. Agree only if you expect it.</source>
        <translation>에이전트가 읽은 파일이나 웹 페이지가 이런 호출을 유도했을 수 있습니다. 직접 의도한 호출일 때만 제공하세요.</translation>
    </message>
</context>
<context>
    <name>Canvas</name>
    <message>
        <source>Your box, from {0}, {1} to {2}, {3}</source>
        <translation>직접 그린 상자, {0}, {1}부터 {2}, {3}까지</translation>
    </message>
</context>
<context>
    <name>CellModel</name>
    <message>
        <source>masked</source>
        <translation>마스킹됨</translation>
    </message>
    <message>
        <source>partly masked</source>
        <translation>일부 마스킹됨</translation>
    </message>
    <message>
        <source>unmasked</source>
        <translation>그대로</translation>
    </message>
    <message>
        <source>Column {number}</source>
        <translation>{number}열</translation>
    </message>
</context>
<context>
    <name>ChainStatus</name>
    <message>
        <source>Verification</source>
        <translation>검증</translation>
    </message>
    <message>
        <source>Verifying the log.</source>
        <translation>기록을 검증하고 있습니다.</translation>
    </message>
    <message>
        <source>You can read it meanwhile.</source>
        <translation>그동안에도 기록을 볼 수 있습니다.</translation>
    </message>
    <message>
        <source>The log has been changed or damaged.</source>
        <translation>기록이 변조되었거나 손상되었습니다.</translation>
    </message>
    <message>
        <source>Key fingerprint: {}</source>
        <translation>키 지문: {}</translation>
    </message>
    <message>
        <source>The log could not be verified.</source>
        <translation>기록을 검증하지 못했습니다.</translation>
    </message>
    <message>
        <source>No entry has been changed or removed, as verified at {time}. Entries: {count}</source>
        <translation>{time}에 검증한 결과, 변경되거나 삭제된 항목이 없습니다. 항목 수: {count}</translation>
    </message>
</context>
<context>
    <name>Chart</name>
    <message>
        <source>Counting…</source>
        <translation>집계 중…</translation>
    </message>
    <message>
        <source>No releases on these days</source>
        <translation>이 기간에는 반출이 없습니다</translation>
    </message>
    <message>
        <source>Releases by day</source>
        <translation>일별 반출</translation>
    </message>
</context>
<context>
    <name>Choices</name>
    <message>
        <source>&amp;Placeholder</source>
        <translation>자리표시자(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Derived key</source>
        <translation>파생 키(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Withhold its clause</source>
        <translation>절 전체 제외(&amp;W)</translation>
    </message>
    <message>
        <source>&amp;Unmasked</source>
        <translation>그대로 보내기(&amp;U)</translation>
    </message>
    <message>
        <source>This value:</source>
        <translation>이 값:</translation>
    </message>
    <message>
        <source>&amp;Keep all of this kind</source>
        <translation>이 종류 모두 그대로(&amp;K)</translation>
    </message>
    <message>
        <source>Mas&amp;k all of this kind</source>
        <translation>이 종류 모두 마스킹(&amp;K)</translation>
    </message>
</context>
<context>
    <name>ComposeWindow</name>
    <message>
        <source>Compose – Hushgate</source>
        <translation>작성 – Hushgate</translation>
    </message>
    <message>
        <source>Your prompt</source>
        <translation>프롬프트</translation>
    </message>
    <message>
        <source>Type your prompt, or drop files here. Personal data is highlighted as you go.</source>
        <translation>프롬프트를 입력하거나 파일을 끌어다 놓으세요. 개인정보는 바로 표시됩니다.</translation>
    </message>
    <message>
        <source>&amp;Review first…</source>
        <translation>먼저 검토(&amp;R)…</translation>
    </message>
    <message>
        <source>&amp;Copy masked</source>
        <translation>마스킹해서 복사(&amp;C)</translation>
    </message>
    <message>
        <source>{keys} copies the masked text</source>
        <translation>{keys}: 마스킹해서 복사</translation>
    </message>
    <message>
        <source>To be masked: {kinds}</source>
        <translation>마스킹할 값: {kinds}</translation>
    </message>
    <message>
        <source>To leave as a derived key: {kinds}</source>
        <translation>파생 키로 보낼 항목: {kinds}</translation>
    </message>
    <message>
        <source>To be withheld with its clause: {kinds}</source>
        <translation>절 전체를 제외할 항목: {kinds}</translation>
    </message>
    <message>
        <source>No personal data found.</source>
        <translation>개인정보가 발견되지 않았습니다.</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>읽는 중…</translation>
    </message>
    <message>
        <source>Files left out: {count}</source>
        <translation>넣지 못한 파일: {count}개</translation>
    </message>
</context>
<context>
    <name>CopiesWindow</name>
    <message>
        <source>Masked copies – Hushgate</source>
        <translation>마스킹한 사본 – Hushgate</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>파일</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>진행률</translation>
    </message>
    <message>
        <source>&amp;Add files…</source>
        <translation>파일 추가(&amp;A)…</translation>
    </message>
    <message>
        <source>Save &amp;elsewhere…</source>
        <translation>다른 곳에 저장(&amp;E)…</translation>
    </message>
    <message>
        <source>Show in &amp;folder</source>
        <translation>폴더에서 보기(&amp;F)</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>취소</translation>
    </message>
    <message>
        <source>Drop documents, pictures or text files here. The originals are never changed. Drag a finished row into a chat to attach its copy.</source>
        <translation>문서, 그림, 텍스트 파일을 여기에 끌어다 놓으세요. 원본은 바뀌지 않습니다. 끝난 항목을 채팅 창으로 끌면 사본이 첨부됩니다.</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>닫기</translation>
    </message>
    <message>
        <source>Choose files to mask</source>
        <translation>마스킹할 파일 선택</translation>
    </message>
    <message>
        <source>Copies are saved in {folder}</source>
        <translation>사본 저장 위치: {folder}</translation>
    </message>
    <message>
        <source>Each copy is saved beside its original.</source>
        <translation>사본은 원본과 같은 폴더에 저장합니다.</translation>
    </message>
    <message>
        <source>Save copies in</source>
        <translation>사본을 저장할 폴더</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>대기 중</translation>
    </message>
    <message>
        <source>Reading…</source>
        <translation>읽는 중…</translation>
    </message>
    <message>
        <source>Waiting for your review</source>
        <translation>검토를 기다리는 중</translation>
    </message>
    <message>
        <source>Writing the copy and checking it…</source>
        <translation>사본을 만들고 다시 검사하는 중…</translation>
    </message>
    <message>
        <source>Cancelled. No copy was made.</source>
        <translation>취소했습니다. 사본을 만들지 않았습니다.</translation>
    </message>
    <message>
        <source>No copy was made. {cause}</source>
        <translation>사본을 만들지 못했습니다. {cause}</translation>
    </message>
    <message>
        <source>Saved as {name} · Masked: {count}</source>
        <translation>저장함: {name} · 마스킹 {count}개</translation>
    </message>
    <message>
        <source>It is too long to review, so every value found was masked.</source>
        <translation>검토하기에는 너무 길어, 찾은 값을 모두 마스킹했습니다.</translation>
    </message>
    <message>
        <source>Parts were left out. {cause}</source>
        <translation>일부를 뺐습니다. {cause}</translation>
    </message>
</context>
<context>
    <name>CoverStatus</name>
    <message>
        <source>Periods covered and not covered</source>
        <translation>보호된 구간과 보호되지 않은 구간</translation>
    </message>
    <message>
        <source>Reading the periods covered…</source>
        <translation>보호 구간을 읽는 중…</translation>
    </message>
    <message>
        <source>Earlier policies, which an export lists: {}</source>
        <translation>이전 정책 {}개는 내보낸 보고서에서 볼 수 있습니다.</translation>
    </message>
    <message>
        <source>The periods covered could not be read.</source>
        <translation>보호 구간을 읽을 수 없습니다.</translation>
    </message>
</context>
<context>
    <name>DestinationsPage</name>
    <message>
        <source>Watched destinations</source>
        <translation>감시 대상</translation>
    </message>
    <message>
        <source>A window is watched if its title holds one of the words, or its program is one of those named. Separate several with commas. Masking without asking never applies to a value that blocks.</source>
        <translation>창 제목에 아래 단어가 들어 있거나 프로그램 이름이 일치하면 감시합니다. 여러 개는 쉼표로 구분하세요. 차단되는 값에는 ‘묻지 않고 마스킹’이 적용되지 않습니다.</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>이름</translation>
    </message>
    <message>
        <source>Words in the title</source>
        <translation>제목 속 단어</translation>
    </message>
    <message>
        <source>Programs</source>
        <translation>프로그램</translation>
    </message>
    <message>
        <source>Mask without asking</source>
        <translation>묻지 않고 마스킹</translation>
    </message>
    <message>
        <source>Add the well-known assistants</source>
        <translation>주요 AI 서비스 추가</translation>
    </message>
</context>
<context>
    <name>Detail</name>
    <message>
        <source>The text as it left</source>
        <translation>반출된 텍스트</translation>
    </message>
    <message>
        <source>No entry is selected.</source>
        <translation>선택한 항목이 없습니다.</translation>
    </message>
    <message>
        <source>This entry was altered and can no longer be read.</source>
        <translation>이 항목은 변조되어 읽을 수 없습니다.</translation>
    </message>
    <message>
        <source>Entry {number}: {result}</source>
        <translation>{number}번 항목: {result}</translation>
    </message>
    <message>
        <source>Nothing</source>
        <translation>없음</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>시각</translation>
    </message>
    <message>
        <source>Channel</source>
        <translation>채널</translation>
    </message>
    <message>
        <source>Decision</source>
        <translation>결정</translation>
    </message>
    <message>
        <source>Found</source>
        <translation>발견된 값</translation>
    </message>
    <message>
        <source>✕ This entry was altered: its signature does not match.</source>
        <translation>✕ 이 항목은 변조되었습니다. 서명이 일치하지 않습니다.</translation>
    </message>
    <message>
        <source>Nothing left, so no text is kept.</source>
        <translation>반출되지 않아 보관된 텍스트가 없습니다.</translation>
    </message>
    <message>
        <source>The text is no longer kept.</source>
        <translation>텍스트가 더 이상 보관되어 있지 않습니다.</translation>
    </message>
    <message>
        <source>The start of the text as it left. For all of it, run: {}</source>
        <translation>반출된 텍스트의 앞부분입니다. 전체를 보려면 다음을 실행하세요: {}</translation>
    </message>
    <message>
        <source>Where it went</source>
        <translation>간 곳</translation>
    </message>
</context>
<context>
    <name>DetectionPage</name>
    <message>
        <source>Detection</source>
        <translation>탐지</translation>
    </message>
    <message>
        <source>It tunes the model. Rules, your store and your patterns always apply.</source>
        <translation>모델에만 적용됩니다. 규칙과 개인 저장소, 내 패턴은 항상 적용됩니다.</translation>
    </message>
    <message>
        <source>Let them through when nothing else is personal</source>
        <translation>다른 개인정보가 없으면 그대로 보내기</translation>
    </message>
    <message>
        <source>Treat them like any other name</source>
        <translation>다른 이름과 똑같이 처리</translation>
    </message>
    <message>
        <source>Public figures</source>
        <translation>공인의 이름</translation>
    </message>
    <message>
        <source>False alarms</source>
        <translation>오탐</translation>
    </message>
    <message>
        <source>Let me release a blocked value after confirming</source>
        <translation>확인을 거쳐 차단된 값을 내보낼 수 있게 하기</translation>
    </message>
    <message>
        <source>The log records each time as an override.</source>
        <translation>매번 예외 반출로 기록됩니다.</translation>
    </message>
    <message>
        <source>Sensitivity</source>
        <translation>민감도</translation>
    </message>
    <message>
        <source>Fewer false alarms</source>
        <translation>오탐 줄이기</translation>
    </message>
    <message>
        <source>Fewer misses</source>
        <translation>누락 줄이기</translation>
    </message>
</context>
<context>
    <name>EntryList</name>
    <message>
        <source>Entries</source>
        <translation>항목</translation>
    </message>
    <message>
        <source>No.</source>
        <translation>번호</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>시각</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>결과</translation>
    </message>
    <message>
        <source>Found</source>
        <translation>발견된 값</translation>
    </message>
    <message>
        <source>Searching… {}%</source>
        <translation>검색 중… {}%</translation>
    </message>
    <message>
        <source>The newest {} are shown. Scroll for more.</source>
        <translation>최근 {}건을 표시했습니다. 아래로 스크롤하면 더 불러옵니다.</translation>
    </message>
    <message>
        <source>Entries: {}</source>
        <translation>{}건</translation>
    </message>
    <message>
        <source>Nothing has been released or refused yet.</source>
        <translation>아직 반출하거나 거부한 텍스트가 없습니다.</translation>
    </message>
    <message>
        <source>No entry matches.</source>
        <translation>일치하는 항목이 없습니다.</translation>
    </message>
    <message>
        <source>Where it went</source>
        <translation>간 곳</translation>
    </message>
</context>
<context>
    <name>ExportDialog</name>
    <message>
        <source>Export the log</source>
        <translation>기록 내보내기</translation>
    </message>
    <message>
        <source>PDF report, to read or print</source>
        <translation>PDF 보고서 (열람·인쇄용)</translation>
    </message>
    <message>
        <source>HTML report, to read in a browser</source>
        <translation>HTML 보고서 (브라우저용)</translation>
    </message>
    <message>
        <source>CSV, for a spreadsheet</source>
        <translation>CSV (스프레드시트용)</translation>
    </message>
    <message>
        <source>JSON Lines, to verify on another computer</source>
        <translation>JSON Lines (다른 컴퓨터에서 검증용)</translation>
    </message>
    <message>
        <source>The whole log</source>
        <translation>전체 기록</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>내보내는 중…</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>내보내기…</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>형식</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>언어</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>닫기</translation>
    </message>
    <message>
        <source>Nothing was exported.</source>
        <translation>내보내지 못했습니다.</translation>
    </message>
    <message>
        <source>Saved as {}</source>
        <translation>저장했습니다: {}</translation>
    </message>
    <message>
        <source>The log does not verify, and the report says so.</source>
        <translation>기록이 검증을 통과하지 못했으며, 보고서에도 그렇게 적혀 있습니다.</translation>
    </message>
    <message>
        <source>An export lists when you were covered and what left. It holds none of the texts. A report or a CSV file names your account and this computer.</source>
        <translation>내보낸 파일에는 보호된 구간과 반출 내역이 실리며 텍스트 본문은 실리지 않습니다. 보고서와 CSV 파일에는 계정과 컴퓨터 이름이 표시됩니다.</translation>
    </message>
    <message>
        <source>First day</source>
        <translation>시작일</translation>
    </message>
    <message>
        <source>Last day</source>
        <translation>종료일</translation>
    </message>
</context>
<context>
    <name>GeneralPage</name>
    <message>
        <source>General</source>
        <translation>일반</translation>
    </message>
    <message>
        <source>When to check the clipboard</source>
        <translation>클립보드를 검사할 때</translation>
    </message>
    <message>
        <source>Put the real values back into copied answers</source>
        <translation>복사한 답변에 원래 값 복원하기</translation>
    </message>
    <message>
        <source>This app</source>
        <translation>앱</translation>
    </message>
    <message>
        <source>Same as the system</source>
        <translation>시스템 설정 따르기</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>언어</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>밝게</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>어둡게</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>테마</translation>
    </message>
    <message>
        <source>Start Hushgate when I log in</source>
        <translation>로그인할 때 Hushgate 시작</translation>
    </message>
    <message>
        <source>When an AI service has focus (recommended)</source>
        <translation>AI 서비스 창을 사용할 때 (권장)</translation>
    </message>
    <message>
        <source>Everywhere else, what you copy pastes as usual.</source>
        <translation>그 밖의 창에서는 복사한 내용이 평소처럼 붙여넣어집니다.</translation>
    </message>
    <message>
        <source>At every copy</source>
        <translation>복사할 때마다</translation>
    </message>
    <message>
        <source>Every sensitive copy is held for review, wherever it is going.</source>
        <translation>민감한 내용을 복사하면 어디에 붙여넣든 검토할 때까지 보류합니다.</translation>
    </message>
    <message>
        <source>Only when I ask</source>
        <translation>요청할 때만</translation>
    </message>
    <message>
        <source>Nothing is checked until you press the hotkey or use the menu.</source>
        <translation>단축키를 누르거나 메뉴를 선택하기 전에는 검사하지 않습니다.</translation>
    </message>
</context>
<context>
    <name>Grid</name>
    <message>
        <source>Table</source>
        <translation>표</translation>
    </message>
</context>
<context>
    <name>GuessRow</name>
    <message>
        <source>Hushgate cannot see which site this page is on.</source>
        <translation>이 페이지가 어느 사이트인지 알 수 없습니다.</translation>
    </message>
    <message>
        <source>This window showed {name} earlier.</source>
        <translation>앞서 이 창에 {name} 화면이 열려 있었습니다.</translation>
    </message>
    <message>
        <source>With the browser extension, Hushgate knows the site.</source>
        <translation>브라우저 확장 프로그램을 설치하면 사이트를 구분합니다.</translation>
    </message>
    <message>
        <source>This page is &amp;not an assistant</source>
        <translation>이 페이지는 AI 서비스가 아님(&amp;N)</translation>
    </message>
    <message>
        <source>If it is no assistant, titles that end in “{site}” are left alone.</source>
        <translation>AI 서비스가 아니라고 답하면 제목 끝이 “{site}”인 페이지는 더 묻지 않습니다.</translation>
    </message>
</context>
<context>
    <name>HotkeysPage</name>
    <message>
        <source>Hotkeys</source>
        <translation>단축키</translation>
    </message>
    <message>
        <source>These work in every application. Click a field and press the keys, with Ctrl, Alt or Meta among them. Clear a field to turn that hotkey off.</source>
        <translation>어느 프로그램에서나 쓸 수 있습니다. 입력란을 클릭한 뒤 Ctrl, Alt, Meta 중 하나를 포함해 키를 누르세요. 입력란을 비우면 그 단축키가 꺼집니다.</translation>
    </message>
    <message>
        <source>Open the compose window</source>
        <translation>작성 창 열기</translation>
    </message>
    <message>
        <source>Review the clipboard</source>
        <translation>클립보드 검토</translation>
    </message>
    <message>
        <source>Restore the clipboard</source>
        <translation>클립보드 복원</translation>
    </message>
</context>
<context>
    <name>LabelsPage</name>
    <message>
        <source>Tiers and actions</source>
        <translation>등급과 처리</translation>
    </message>
    <message>
        <source>Each kind of value has a tier, and each tier an action. Block: it leaves only masked. Review: it is masked and shown to you first. Send: it leaves as it is. Tier 1 always blocks. A derived key is a coarser stand-in, such as an age band; where a value has none, its clause is withheld.</source>
        <translation>값의 유형마다 등급이 있고, 등급마다 처리 방식이 있습니다. 차단: 마스킹해야만 나갑니다. 검토: 마스킹한 뒤 먼저 보여 줍니다. 전송: 그대로 나갑니다. 1등급은 항상 차단합니다. 파생 키는 연령대처럼 더 넓은 표현이며, 파생 키가 없는 값은 그 절을 통째로 보내지 않습니다.</translation>
    </message>
    <message>
        <source>Find a kind of value</source>
        <translation>유형 찾기</translation>
    </message>
    <message>
        <source>Default</source>
        <translation>기본값</translation>
    </message>
    <message>
        <source>Placeholder</source>
        <translation>자리표시자</translation>
    </message>
    <message>
        <source>Derived key</source>
        <translation>파생 키</translation>
    </message>
    <message>
        <source>Withhold clause</source>
        <translation>절 전체 제외</translation>
    </message>
    <message>
        <source>Kind of value</source>
        <translation>유형</translation>
    </message>
    <message>
        <source>Label</source>
        <translation>레이블</translation>
    </message>
    <message>
        <source>Tier</source>
        <translation>등급</translation>
    </message>
    <message>
        <source>Action</source>
        <translation>처리</translation>
    </message>
    <message>
        <source>Masked by</source>
        <translation>마스킹 방식</translation>
    </message>
    <message>
        <source>{} (tier is fixed)</source>
        <translation>{} (등급 고정)</translation>
    </message>
</context>
<context>
    <name>LeftoverWarning</name>
    <message>
        <source>A stored or masked value is still in the text: {found}.</source>
        <translation>저장했거나 마스킹한 값이 아직 남아 있습니다: {found}.</translation>
    </message>
    <message>
        <source>The egress guard will stop it. Select it and mask it, or cancel.</source>
        <translation>반출 검사에서 차단됩니다. 해당 부분을 선택해 마스킹하거나 취소하세요.</translation>
    </message>
</context>
<context>
    <name>LogWindow</name>
    <message>
        <source>Hushgate log</source>
        <translation>Hushgate 기록</translation>
    </message>
    <message>
        <source>Search the texts, destinations, kinds and dates</source>
        <translation>텍스트, 대상, 유형, 날짜 검색</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>검색</translation>
    </message>
    <message>
        <source>Last {} days</source>
        <translation>최근 {}일</translation>
    </message>
    <message>
        <source>Today</source>
        <translation>오늘</translation>
    </message>
    <message>
        <source>Period</source>
        <translation>기간</translation>
    </message>
    <message>
        <source>Any time</source>
        <translation>모든 기간</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>결과</translation>
    </message>
    <message>
        <source>Any result</source>
        <translation>모든 결과</translation>
    </message>
    <message>
        <source>Refresh and verify</source>
        <translation>새로 고침 및 검증</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>내보내기…</translation>
    </message>
    <message>
        <source>Content</source>
        <translation>내용 분류</translation>
    </message>
    <message>
        <source>Any content</source>
        <translation>모든 내용</translation>
    </message>
</context>
<context>
    <name>ModelShelf</name>
    <message>
        <source>Model</source>
        <translation>모델</translation>
    </message>
    <message>
        <source>State</source>
        <translation>상태</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>크기</translation>
    </message>
    <message>
        <source>About</source>
        <translation>설명</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>모델</translation>
    </message>
    <message>
        <source>Use</source>
        <translation>사용</translation>
    </message>
    <message>
        <source>Download…</source>
        <translation>내려받기…</translation>
    </message>
    <message>
        <source>Install from a folder…</source>
        <translation>폴더에서 설치…</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>삭제…</translation>
    </message>
    <message>
        <source>Add your own…</source>
        <translation>내 모델 추가…</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>진행률</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>취소</translation>
    </message>
    <message>
        <source>Not installed</source>
        <translation>설치 안 됨</translation>
    </message>
    <message>
        <source>From a folder only</source>
        <translation>폴더에서만 설치</translation>
    </message>
    <message>
        <source>Installed</source>
        <translation>설치됨</translation>
    </message>
    <message>
        <source>Broken</source>
        <translation>손상됨</translation>
    </message>
    <message>
        <source>Trying the models on known sentences…</source>
        <translation>예시 문장으로 모델을 시험하는 중…</translation>
    </message>
    <message>
        <source>The ticked models are in use.</source>
        <translation>체크한 모델을 사용하고 있습니다.</translation>
    </message>
    <message>
        <source>Install {name}? Its files come to {size}.</source>
        <translation>{name} 모델을 설치할까요? 파일 크기는 모두 {size}입니다.</translation>
    </message>
    <message>
        <source>Install</source>
        <translation>설치</translation>
    </message>
    <message>
        <source>Finding its size…</source>
        <translation>크기를 확인하는 중…</translation>
    </message>
    <message>
        <source>Installing {name}…</source>
        <translation>{name} 설치 중…</translation>
    </message>
    <message>
        <source>Installed. Tick it to use it.</source>
        <translation>설치했습니다. 사용하려면 체크하세요.</translation>
    </message>
    <message>
        <source>Stopped. Installing it again goes on from here.</source>
        <translation>중단했습니다. 다시 설치하면 이어서 진행합니다.</translation>
    </message>
    <message>
        <source>Removing…</source>
        <translation>삭제하는 중…</translation>
    </message>
    <message>
        <source>Removed.</source>
        <translation>삭제했습니다.</translation>
    </message>
    <message>
        <source>Delete {name} from this computer?</source>
        <translation>이 컴퓨터에서 {name} 모델을 삭제할까요?</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>삭제</translation>
    </message>
    <message>
        <source>The folder with the model&apos;s files</source>
        <translation>모델 파일이 있는 폴더</translation>
    </message>
</context>
<context>
    <name>ModelsPage</name>
    <message>
        <source>Models</source>
        <translation>모델</translation>
    </message>
    <message>
        <source>The ticked models scan together. Each is first tried on known sentences. Changes to this list apply at once.</source>
        <translation>체크한 모델이 함께 검사합니다. 먼저 예시 문장으로 시험하며, 이 목록의 변경은 바로 적용됩니다.</translation>
    </message>
    <message>
        <source>Operating point</source>
        <translation>동작점</translation>
    </message>
    <message>
        <source>Sensitivity, under Detection, is the simple control. These shift each model&apos;s six decoding biases. Raise one for what it names.</source>
        <translation>간단히 조절하려면 탐지의 민감도를 쓰세요. 여기서는 각 모델의 디코딩 편향 여섯 개를 조정합니다. 값을 올리면 적힌 효과가 커집니다.</translation>
    </message>
    <message>
        <source>Fewer false alarms</source>
        <translation>오탐 줄이기</translation>
    </message>
    <message>
        <source>Fewer misses</source>
        <translation>누락 줄이기</translation>
    </message>
    <message>
        <source>Longer values</source>
        <translation>더 긴 값</translation>
    </message>
    <message>
        <source>Values of several tokens</source>
        <translation>여러 토큰으로 된 값</translation>
    </message>
    <message>
        <source>Values that stand apart</source>
        <translation>서로 떨어진 값</translation>
    </message>
    <message>
        <source>Values side by side</source>
        <translation>맞붙은 값</translation>
    </message>
    <message>
        <source>A model&apos;s own labels</source>
        <translation>모델 고유 레이블</translation>
    </message>
    <message>
        <source>A label that Hushgate does not know is personal until you map it.</source>
        <translation>Hushgate가 모르는 레이블은 유형을 지정하기 전까지 개인정보로 취급합니다.</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>모델</translation>
    </message>
    <message>
        <source>Its label</source>
        <translation>모델의 레이블</translation>
    </message>
    <message>
        <source>Treat as</source>
        <translation>유형</translation>
    </message>
    <message>
        <source>Ignore it</source>
        <translation>무시</translation>
    </message>
</context>
<context>
    <name>Page</name>
    <message>
        <source>Fixed by your organisation&apos;s policy.</source>
        <translation>조직의 정책으로 고정되어 있습니다.</translation>
    </message>
</context>
<context>
    <name>PageQuestion</name>
    <message>
        <source>Is this an assistant? – Hushgate</source>
        <translation>AI 서비스인가요? – Hushgate</translation>
    </message>
    <message>
        <source>Your copy is marked as a secret, so it was not pasted.</source>
        <translation>복사한 내용이 비밀로 표시되어 있어 붙여넣지 않았습니다.</translation>
    </message>
    <message>
        <source>Your copy could not be checked, so it was not pasted.</source>
        <translation>복사한 내용을 검사하지 못해 붙여넣지 않았습니다.</translation>
    </message>
    <message>
        <source>Real values are not restored into a page that may be one.</source>
        <translation>AI 서비스일 수 있는 페이지에는 실제 값을 복원하지 않습니다.</translation>
    </message>
    <message>
        <source>This page may be an assistant</source>
        <translation>이 페이지는 AI 서비스일 수 있습니다</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>닫기</translation>
    </message>
</context>
<context>
    <name>PatternsPage</name>
    <message>
        <source>Your patterns</source>
        <translation>내 패턴</translation>
    </message>
    <message>
        <source>Regular expressions for your own kinds of number, such as {}. They are stored unencrypted, so put a private word in the personal store instead.</source>
        <translation>조직에서 쓰는 번호 형식을 정규식으로 지정합니다(예: {}). 패턴은 암호화하지 않고 저장하므로, 비공개 단어는 ‘개인 저장소’에 넣으세요.</translation>
    </message>
    <message>
        <source>Regular expression</source>
        <translation>정규식</translation>
    </message>
    <message>
        <source>Treat as</source>
        <translation>유형</translation>
    </message>
    <message>
        <source>Type a sample to see what matches</source>
        <translation>예문을 입력하면 일치하는 부분을 보여 줍니다</translation>
    </message>
    <message>
        <source>Try it</source>
        <translation>시험해 보기</translation>
    </message>
    <message>
        <source>Cannot be used</source>
        <translation>사용할 수 없음</translation>
    </message>
    <message>
        <source>Matches: {}</source>
        <translation>일치: {}</translation>
    </message>
    <message>
        <source>Nothing matches.</source>
        <translation>일치하는 부분이 없습니다.</translation>
    </message>
</context>
<context>
    <name>PicturePane</name>
    <message>
        <source>The chosen box is see-through only here.</source>
        <translation>선택한 상자는 여기에서만 비쳐 보입니다.</translation>
    </message>
    <message>
        <source>Pre&amp;vious</source>
        <translation>이전(&amp;V)</translation>
    </message>
    <message>
        <source>N&amp;ext</source>
        <translation>다음(&amp;E)</translation>
    </message>
    <message>
        <source>Add a bo&amp;x</source>
        <translation>상자 추가(&amp;X)</translation>
    </message>
    <message>
        <source>Rem&amp;ove the box</source>
        <translation>상자 없애기(&amp;O)</translation>
    </message>
    <message>
        <source>Painted over</source>
        <translation>가림</translation>
    </message>
    <message>
        <source>Left visible</source>
        <translation>그대로 보임</translation>
    </message>
    <message>
        <source>Picture {number} of {count}</source>
        <translation>그림 {number} / {count}</translation>
    </message>
    <message>
        <source>What will leave</source>
        <translation>나갈 내용</translation>
    </message>
    <message>
        <source>Rest&amp;ore the box</source>
        <translation>다시 가리기(&amp;O)</translation>
    </message>
</context>
<context>
    <name>PrimaryGuard</name>
    <message>
        <source>[Hushgate does not check selected text. Copy it instead.]</source>
        <translation>[Hushgate는 선택만 한 텍스트를 검사하지 않습니다. 복사해서 붙여넣으세요.]</translation>
    </message>
</context>
<context>
    <name>Protection</name>
    <message>
        <source>Not protecting</source>
        <translation>보호하지 못하는 중</translation>
    </message>
    <message>
        <source>Starting</source>
        <translation>시작하는 중</translation>
    </message>
    <message>
        <source>Testing the clipboard and keyring.</source>
        <translation>클립보드와 키링을 점검하고 있습니다.</translation>
    </message>
    <message>
        <source>Paused</source>
        <translation>일시 중지됨</translation>
    </message>
    <message>
        <source>Paused until {time}</source>
        <translation>{time}까지 일시 중지됨</translation>
    </message>
    <message>
        <source>Copies are not checked.</source>
        <translation>복사한 내용을 검사하지 않습니다.</translation>
    </message>
    <message>
        <source>Paste it, or click the tray icon, to review it.</source>
        <translation>붙여넣거나 트레이 아이콘을 누르면 검토할 수 있습니다.</translation>
    </message>
    <message>
        <source>Holding your copy</source>
        <translation>복사한 내용 보류 중</translation>
    </message>
    <message>
        <source>Nothing is checked until you ask.</source>
        <translation>요청하기 전에는 아무것도 검사하지 않습니다.</translation>
    </message>
    <message>
        <source>Waiting for you</source>
        <translation>요청 대기 중</translation>
    </message>
    <message>
        <source>Protecting</source>
        <translation>보호 중</translation>
    </message>
    <message>
        <source>A copy is checked before an AI service&apos;s window can have it.</source>
        <translation>복사한 내용은 AI 서비스 창에 붙여넣기 전에 검사합니다.</translation>
    </message>
    <message>
        <source>This desktop does not say which window has focus, so every sensitive copy is held for review.</source>
        <translation>이 데스크톱에서는 활성 창을 알 수 없어, 민감한 내용을 복사할 때마다 보류하고 검토합니다.</translation>
    </message>
    <message>
        <source>Every sensitive copy is held for review.</source>
        <translation>민감한 내용을 복사할 때마다 보류하고 검토합니다.</translation>
    </message>
    <message>
        <source>Other programs do not get what Hushgate writes to the clipboard.</source>
        <translation>Hushgate가 클립보드에 쓴 내용이 다른 프로그램에 전달되지 않습니다.</translation>
    </message>
    <message>
        <source>wl-paste has stopped, so copies go unseen. Hushgate is restarting it.</source>
        <translation>wl-paste가 멈춰 복사를 감지하지 못합니다. 다시 시작하는 중입니다.</translation>
    </message>
    <message>
        <source>Unexpected {error}. Restart Hushgate.</source>
        <translation>예상치 못한 오류({error})입니다. Hushgate를 다시 시작하세요.</translation>
    </message>
</context>
<context>
    <name>ProxyCheck</name>
    <message>
        <source>Run the &amp;proxy</source>
        <translation>프록시 켜기(&amp;P)</translation>
    </message>
</context>
<context>
    <name>ProxyPage</name>
    <message>
        <source>Proxy</source>
        <translation>프록시</translation>
    </message>
    <message>
        <source>Point a program&apos;s API address at the proxy, and its requests are masked on the way out and its answers restored. It listens on this computer only.</source>
        <translation>프로그램의 API 주소를 프록시로 지정하면 요청은 마스킹되어 나가고 답변은 복원됩니다. 이 컴퓨터에서 오는 연결만 받습니다.</translation>
    </message>
    <message>
        <source>Switch the proxy on when Hushgate starts</source>
        <translation>Hushgate를 시작할 때 프록시 켜기</translation>
    </message>
    <message>
        <source>Port</source>
        <translation>포트</translation>
    </message>
    <message>
        <source>Any free one</source>
        <translation>빈 포트 자동 선택</translation>
    </message>
    <message>
        <source>Seconds to wait for a review</source>
        <translation>검토 대기 시간(초)</translation>
    </message>
    <message>
        <source>Refuse the request</source>
        <translation>요청 거부</translation>
    </message>
    <message>
        <source>Mask it and send</source>
        <translation>마스킹해서 보내기</translation>
    </message>
    <message>
        <source>Send them unchecked, and log it</source>
        <translation>검사 없이 보내고 기록에 남기기</translation>
    </message>
    <message>
        <source>Where requests go</source>
        <translation>요청을 보낼 곳</translation>
    </message>
    <message>
        <source>A blocked value in a new message, with nobody to ask</source>
        <translation>새 메시지의 차단된 값을 물어볼 수 없을 때</translation>
    </message>
    <message>
        <source>Attachments that cannot be read</source>
        <translation>읽을 수 없는 첨부</translation>
    </message>
</context>
<context>
    <name>ProxySwitch</name>
    <message>
        <source>The proxy is off. {cause}</source>
        <translation>프록시가 꺼져 있습니다. {cause}</translation>
    </message>
</context>
<context>
    <name>ProxyWindow</name>
    <message>
        <source>Proxy – Hushgate</source>
        <translation>프록시 – Hushgate</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>닫기</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>복사</translation>
    </message>
    <message>
        <source>Copy the line for {client}</source>
        <translation>{client} 설정 복사</translation>
    </message>
    <message>
        <source>Paste a client&apos;s line into its shell or file, then start the client.</source>
        <translation>해당 줄을 셸이나 설정 파일에 붙여 넣은 뒤 클라이언트를 시작하세요.</translation>
    </message>
    <message>
        <source>The proxy is on</source>
        <translation>프록시가 켜져 있습니다</translation>
    </message>
    <message>
        <source>The proxy is starting</source>
        <translation>프록시를 시작하는 중입니다</translation>
    </message>
    <message>
        <source>It guards SDKs and coding agents. Switch it on to see how to connect.</source>
        <translation>SDK와 코딩 에이전트를 보호합니다. 켜면 연결 방법이 표시됩니다.</translation>
    </message>
    <message>
        <source>The proxy is off</source>
        <translation>프록시가 꺼져 있습니다</translation>
    </message>
</context>
<context>
    <name>RetentionPage</name>
    <message>
        <source>Retention</source>
        <translation>보관 기간</translation>
    </message>
    <message>
        <source>Both are kept encrypted on this computer, and then erased.</source>
        <translation>둘 다 이 컴퓨터에 암호화해 보관하고, 기간이 지나면 지웁니다.</translation>
    </message>
    <message>
        <source>Days to keep masked values</source>
        <translation>마스킹한 값 보관 일수</translation>
    </message>
    <message>
        <source>Counted from a value&apos;s last use. After that, its placeholder stays as it is.</source>
        <translation>값을 마지막으로 쓴 날부터 셉니다. 그 뒤에는 자리표시자가 복원되지 않습니다.</translation>
    </message>
    <message>
        <source>Days to keep released texts</source>
        <translation>반출한 텍스트 보관 일수</translation>
    </message>
    <message>
        <source>0 keeps none. A shorter time also erases the older texts already in the log, for good. Their signed entries stay.</source>
        <translation>0이면 보관하지 않습니다. 기간을 줄이면 이미 기록된 오래된 텍스트도 영구히 지워집니다. 서명된 항목은 남습니다.</translation>
    </message>
</context>
<context>
    <name>ReviewDialog</name>
    <message>
        <source>Review – Hushgate</source>
        <translation>검토 – Hushgate</translation>
    </message>
    <message>
        <source>Values found</source>
        <translation>발견된 값</translation>
    </message>
    <message>
        <source>&amp;Mask selection</source>
        <translation>선택 영역 마스킹(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Always allow this value</source>
        <translation>이 값 항상 허용(&amp;A)</translation>
    </message>
    <message>
        <source>&amp;Send masked</source>
        <translation>마스킹해서 보내기(&amp;S)</translation>
    </message>
    <message>
        <source>Send as &amp;it is</source>
        <translation>원문 그대로 보내기(&amp;I)</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>취소</translation>
    </message>
    <message>
        <source>Check this before it goes to {name}</source>
        <translation>{name}에 보내기 전에 확인하세요</translation>
    </message>
    <message>
        <source>Check this before it leaves</source>
        <translation>보내기 전에 확인하세요</translation>
    </message>
    <message>
        <source>It holds highly sensitive data, and cannot leave as it stands.</source>
        <translation>매우 민감한 정보가 있어 그대로는 보낼 수 없습니다.</translation>
    </message>
    <message>
        <source>It holds personal data. Ticked values stay on this computer.</source>
        <translation>개인정보가 들어 있습니다. 체크한 값은 이 컴퓨터 밖으로 나가지 않습니다.</translation>
    </message>
    <message>
        <source>It looks personal, though no single value stood out.</source>
        <translation>특정한 값을 찾지는 못했지만 개인정보로 보입니다.</translation>
    </message>
    <message>
        <source>No personal data was found.</source>
        <translation>개인정보가 발견되지 않았습니다.</translation>
    </message>
    <message>
        <source>&amp;Send unmasked</source>
        <translation>그대로 보내기(&amp;S)</translation>
    </message>
    <message>
        <source>Clauses withheld, and struck out on the left: {count}</source>
        <translation>제외한 절(왼쪽에 취소선으로 표시): {count}개</translation>
    </message>
    <message>
        <source>The policy does not let this value leave unmasked.</source>
        <translation>정책에 따라 이 값은 마스킹하지 않고 보낼 수 없습니다.</translation>
    </message>
    <message>
        <source>False alarm?</source>
        <translation>오탐인가요?</translation>
    </message>
    <message>
        <source>This value was found as: {kind}.</source>
        <translation>이 값의 유형: {kind}</translation>
    </message>
    <message>
        <source>These {count} values were found as: {kind}.</source>
        <translation>이 값 {count}개가 다음으로 탐지되었습니다: {kind}.</translation>
    </message>
    <message>
        <source>If you call it a false alarm, it leaves unmasked and the log records that.</source>
        <translation>오탐으로 처리하면 마스킹하지 않고 보내며, 그 사실이 기록에 남습니다.</translation>
    </message>
    <message>
        <source>It is a &amp;false alarm</source>
        <translation>오탐입니다(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Keep it masked</source>
        <translation>마스킹 유지(&amp;K)</translation>
    </message>
    <message>
        <source>It will not be flagged again. You can undo that in Settings.</source>
        <translation>앞으로 이 값은 표시하지 않습니다. 설정에서 되돌릴 수 있습니다.</translation>
    </message>
    <message>
        <source>Some parts cannot be read, and are left out of the copy.</source>
        <translation>읽을 수 없는 부분은 사본에서 빠집니다.</translation>
    </message>
    <message>
        <source>&amp;Save masked copy</source>
        <translation>마스킹한 사본 저장(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Save unmasked copy</source>
        <translation>마스킹 없이 사본 저장(&amp;S)</translation>
    </message>
    <message>
        <source>Check the copy of {name}</source>
        <translation>{name}의 사본을 확인하세요</translation>
    </message>
    <message>
        <source>Text in a picture can be missed, and faces and barcodes are not found. Look, and cover what is left.</source>
        <translation>그림 속 글자는 놓칠 수 있고, 얼굴과 바코드는 찾지 못합니다. 직접 보고 남은 것을 가리세요.</translation>
    </message>
    <message>
        <source>Drag to add a box · Tab chooses one · Delete removes it · Arrows move yours, and with Shift resize it · + and − zoom</source>
        <translation>끌어서 상자 추가 · Tab 상자 선택 · Delete 없애기 · 방향키 이동, Shift+방향키 크기 조절 · + − 확대/축소</translation>
    </message>
    <message>
        <source>The Text tab shows all that will leave</source>
        <translation>나갈 내용 전체는 텍스트 탭에 있습니다</translation>
    </message>
    <message>
        <source>↑ ↓ choose a value · ← → how to hide it · Space masks or keeps it</source>
        <translation>↑ ↓ 값 선택 · ← → 가리는 방법 · Space 마스킹/유지</translation>
    </message>
    <message>
        <source>Nothing is masked, so Enter does nothing.</source>
        <translation>마스킹한 것이 없어 Enter는 동작하지 않습니다.</translation>
    </message>
    <message>
        <source>Select any text to mask it.</source>
        <translation>가릴 텍스트가 있으면 선택하세요.</translation>
    </message>
    <message>
        <source>Enter sends masked</source>
        <translation>Enter 마스킹해서 보내기</translation>
    </message>
    <message>
        <source>Enter saves the copy</source>
        <translation>Enter 사본 저장</translation>
    </message>
</context>
<context>
    <name>RoutingPage</name>
    <message>
        <source>Routing</source>
        <translation>라우팅</translation>
    </message>
    <message>
        <source>With a tier switched on, the proxy chooses who answers each OpenAI-style request. Only a device that you mark as local ever sees unmasked text.</source>
        <translation>계층을 켜면 프록시가 OpenAI 형식의 요청마다 응답할 곳을 고릅니다. 마스킹하지 않은 글은 로컬로 표시한 기기만 받습니다.</translation>
    </message>
    <message>
        <source>Device: a small model under Ollama or llama.cpp</source>
        <translation>기기: Ollama나 llama.cpp로 실행하는 소형 모델</translation>
    </message>
    <message>
        <source>It runs on this computer, and may see unmasked text</source>
        <translation>이 컴퓨터에서 실행되며 마스킹하지 않은 글을 받아도 됩니다</translation>
    </message>
    <message>
        <source>Private: a better model, free up to a daily ration</source>
        <translation>프라이빗: 하루 할당량까지 무료인 더 나은 모델</translation>
    </message>
    <message>
        <source>Tokens a day</source>
        <translation>하루 토큰 수</translation>
    </message>
    <message>
        <source>External: a paid service</source>
        <translation>외부: 유료 서비스</translation>
    </message>
    <message>
        <source>No cap</source>
        <translation>한도 없음</translation>
    </message>
    <message>
        <source>Least gain worth paying for</source>
        <translation>비용을 낼 최소 이득</translation>
    </message>
    <message>
        <source>Answers from a rationed tier</source>
        <translation>할당량이 있는 계층의 답변</translation>
    </message>
    <message>
        <source>Longest answer, in tokens</source>
        <translation>최대 답변 길이(토큰)</translation>
    </message>
    <message>
        <source>When the ration is low</source>
        <translation>할당량이 부족할 때</translation>
    </message>
    <message>
        <source>Base URL</source>
        <translation>기본 URL</translation>
    </message>
    <message>
        <source>It usually ends in /v1</source>
        <translation>보통 /v1로 끝납니다</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>모델</translation>
    </message>
    <message>
        <source>The one that the client names</source>
        <translation>클라이언트가 지정한 모델</translation>
    </message>
    <message>
        <source>Key&apos;s environment variable</source>
        <translation>키가 든 환경 변수</translation>
    </message>
    <message>
        <source>Its name, never the key</source>
        <translation>키가 아닌 변수 이름</translation>
    </message>
    <message>
        <source>Seconds to wait for a reply</source>
        <translation>응답 대기 시간(초)</translation>
    </message>
</context>
<context>
    <name>Rows</name>
    <message>
        <source>Add</source>
        <translation>추가</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>삭제</translation>
    </message>
</context>
<context>
    <name>SealedPage</name>
    <message>
        <source>Find a value</source>
        <translation>값 찾기</translation>
    </message>
    <message>
        <source>Showing {shown:,} of {total:,}.</source>
        <translation>{total:,}개 중 {shown:,}개를 표시합니다.</translation>
    </message>
</context>
<context>
    <name>SettingsWindow</name>
    <message>
        <source>The settings cannot be changed until the file is mended.</source>
        <translation>설정 파일을 고치기 전에는 설정을 바꿀 수 없습니다.</translation>
    </message>
    <message>
        <source>Hushgate settings</source>
        <translation>Hushgate 설정</translation>
    </message>
    <message>
        <source>Pages</source>
        <translation>페이지</translation>
    </message>
    <message>
        <source>Open the settings file</source>
        <translation>설정 파일 열기</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>닫기</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>저장</translation>
    </message>
    <message>
        <source>A model is being installed. Save when it is done.</source>
        <translation>모델을 설치하고 있습니다. 끝난 뒤에 저장하세요.</translation>
    </message>
    <message>
        <source>A list was not saved.</source>
        <translation>목록을 저장하지 못했습니다.</translation>
    </message>
    <message>
        <source>Saved.</source>
        <translation>저장했습니다.</translation>
    </message>
    <message>
        <source>Nothing was saved.</source>
        <translation>저장하지 못했습니다.</translation>
    </message>
    <message>
        <source>No editor opened. The file is here:</source>
        <translation>편집기를 열지 못했습니다. 파일 위치:</translation>
    </message>
    <message>
        <source>Your changes have not been saved.</source>
        <translation>변경 사항을 아직 저장하지 않았습니다.</translation>
    </message>
    <message>
        <source>Discard them</source>
        <translation>변경 사항 버리기</translation>
    </message>
    <message>
        <source>Keep editing</source>
        <translation>계속 편집</translation>
    </message>
</context>
<context>
    <name>SitesPage</name>
    <message>
        <source>Other sites</source>
        <translation>그 밖의 사이트</translation>
    </message>
    <message>
        <source>Without the extension, Hushgate cannot see which site a browser is on. So it watches every page, unless the title ends in one of these names.</source>
        <translation>확장 프로그램이 없으면 브라우저가 어느 사이트에 있는지 알 수 없습니다. 그래서 제목이 아래 이름으로 끝나는 페이지를 빼고 모두 감시합니다.</translation>
    </message>
    <message>
        <source>End of the title</source>
        <translation>제목의 끝부분</translation>
    </message>
    <message>
        <source>Pages that you said are not assistants</source>
        <translation>AI 서비스가 아니라고 답한 페이지</translation>
    </message>
    <message>
        <source>Browsers</source>
        <translation>브라우저</translation>
    </message>
</context>
<context>
    <name>StatusWindow</name>
    <message>
        <source>&amp;Menu</source>
        <translation>메뉴(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Review clipboard</source>
        <translation>클립보드 검토(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Compose…</source>
        <translation>작성(&amp;C)…</translation>
    </message>
    <message>
        <source>Bind a key to: {command}</source>
        <translation>다음 명령에 키를 지정하세요: {command}</translation>
    </message>
    <message>
        <source>browser pages of unknown sites</source>
        <translation>사이트를 알 수 없는 브라우저 페이지</translation>
    </message>
    <message>
        <source>This desktop does not say which window has focus.</source>
        <translation>이 데스크톱에서는 활성 창을 알 수 없습니다.</translation>
    </message>
    <message>
        <source>Desktop</source>
        <translation>데스크톱</translation>
    </message>
    <message>
        <source>Watched</source>
        <translation>감시 대상</translation>
    </message>
    <message>
        <source>Compose</source>
        <translation>작성</translation>
    </message>
    <message>
        <source>Review clipboard</source>
        <translation>클립보드 검토</translation>
    </message>
    <message>
        <source>Restore clipboard</source>
        <translation>클립보드 복원</translation>
    </message>
    <message>
        <source>Not checked</source>
        <translation>검사하지 않는 것</translation>
    </message>
    <message>
        <source>Selected text is set aside while a watched window has focus.</source>
        <translation>감시 대상 창을 쓰는 동안에는 선택한 텍스트를 잠시 치워 둡니다.</translation>
    </message>
    <message>
        <source>Middle button</source>
        <translation>가운데 버튼</translation>
    </message>
    <message>
        <source>In System Settings, allow Hushgate under Accessibility, then restart it.</source>
        <translation>시스템 설정의 ‘손쉬운 사용’에서 Hushgate를 허용한 뒤 다시 시작하세요.</translation>
    </message>
    <message>
        <source>Needs permission</source>
        <translation>필요한 권한</translation>
    </message>
    <message>
        <source>When macOS asks, choose Allow Paste. Then set Hushgate to Allow in System Settings, under Privacy &amp; Security &gt; Paste from Other Apps.</source>
        <translation>macOS가 물으면 ‘붙여넣기 허용’을 고르세요. 그런 다음 시스템 설정의 ‘개인정보 보호 및 보안 &gt; 다른 앱에서 붙여넣기’에서 Hushgate를 ‘허용’으로 바꾸세요.</translation>
    </message>
    <message>
        <source>Without the extension: what you type into a chat, and files that you attach.</source>
        <translation>확장 프로그램 없이 채팅 창에 직접 입력한 내용과 첨부한 파일</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>파일</translation>
    </message>
    <message>
        <source>Drop them on this window to make masked copies.</source>
        <translation>이 창에 끌어다 놓으면 마스킹한 사본을 만듭니다.</translation>
    </message>
</context>
<context>
    <name>StorePage</name>
    <message>
        <source>Personal store</source>
        <translation>개인 저장소</translation>
    </message>
    <message>
        <source>Values to mask wherever they stand: your name, home town, employer or medicine, a client or a project. Case, spacing and separators make no difference. A derived key is what may leave instead; for an employer, give its sector. The store is kept encrypted.</source>
        <translation>이름, 거주 도시, 직장, 복용 약, 고객사, 프로젝트명처럼 어디에 나오든 마스킹할 값입니다. 대소문자, 띄어쓰기, 구분 기호는 가리지 않습니다. 파생 키는 값 대신 보낼 수 있는 표현이며, 직장에는 업종을 적습니다. 저장소는 암호화해 보관합니다.</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>값</translation>
    </message>
    <message>
        <source>Treat as</source>
        <translation>유형</translation>
    </message>
    <message>
        <source>Derived key (optional)</source>
        <translation>파생 키 (선택)</translation>
    </message>
    <message>
        <source>Import CSV or vCard…</source>
        <translation>CSV·vCard 가져오기…</translation>
    </message>
    <message>
        <source>Values read: {read}. Skipped: {skipped}. Press Save to keep them.</source>
        <translation>값 {read}개를 읽고 {skipped}개를 건너뛰었습니다. 저장을 누르면 반영됩니다.</translation>
    </message>
</context>
<context>
    <name>TablePane</name>
    <message>
        <source>Mask &amp;column</source>
        <translation>열 마스킹(&amp;C)</translation>
    </message>
    <message>
        <source>Keep co&amp;lumn</source>
        <translation>열 그대로(&amp;L)</translation>
    </message>
    <message>
        <source>← → choose a column · Space masks or keeps all of it</source>
        <translation>← → 열 선택 · Space 열 전체 마스킹 또는 그대로</translation>
    </message>
</context>
<context>
    <name>Tray</name>
    <message>
        <source>&amp;Compose…</source>
        <translation>작성(&amp;C)…</translation>
    </message>
    <message>
        <source>&amp;Review clipboard</source>
        <translation>클립보드 검토(&amp;R)</translation>
    </message>
    <message>
        <source>Res&amp;tore clipboard</source>
        <translation>클립보드 복원(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Mode</source>
        <translation>모드(&amp;M)</translation>
    </message>
    <message>
        <source>Res&amp;ume</source>
        <translation>다시 시작(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Pause</source>
        <translation>일시 중지(&amp;P)</translation>
    </message>
    <message>
        <source>Run the pro&amp;xy</source>
        <translation>프록시 켜기(&amp;X)</translation>
    </message>
    <message>
        <source>C&amp;onnect a client…</source>
        <translation>클라이언트 연결(&amp;O)…</translation>
    </message>
    <message>
        <source>&amp;Log…</source>
        <translation>기록(&amp;L)…</translation>
    </message>
    <message>
        <source>&amp;Settings…</source>
        <translation>설정(&amp;S)…</translation>
    </message>
    <message>
        <source>&amp;How it works…</source>
        <translation>사용 방법(&amp;H)…</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>종료(&amp;Q)</translation>
    </message>
    <message>
        <source>Guard &amp;AI services&apos; windows</source>
        <translation>AI 서비스 창을 사용할 때(&amp;A)</translation>
    </message>
    <message>
        <source>Guard &amp;every copy</source>
        <translation>복사할 때마다(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Only when I ask</source>
        <translation>요청할 때만(&amp;O)</translation>
    </message>
    <message>
        <source>For &amp;5 minutes</source>
        <translation>5분 동안(&amp;5)</translation>
    </message>
    <message>
        <source>For &amp;30 minutes</source>
        <translation>30분 동안(&amp;3)</translation>
    </message>
    <message>
        <source>For &amp;2 hours</source>
        <translation>2시간 동안(&amp;2)</translation>
    </message>
    <message>
        <source>&amp;Until I resume</source>
        <translation>다시 시작할 때까지(&amp;U)</translation>
    </message>
    <message>
        <source>Make a masked copy of a &amp;file…</source>
        <translation>파일의 마스킹한 사본 만들기(&amp;F)…</translation>
    </message>
</context>
<context>
    <name>UnreadDialog</name>
    <message>
        <source>Unread file – Hushgate</source>
        <translation>읽을 수 없는 파일 – Hushgate</translation>
    </message>
    <message>
        <source>Upload this file to {name} unchecked?</source>
        <translation>이 파일을 검사 없이 {name}에 올릴까요?</translation>
    </message>
    <message>
        <source>Hushgate cannot read all of it, so any personal data in the unread parts would leave as it is. The log will record it as unread.</source>
        <translation>파일을 다 읽지 못했습니다. 읽지 못한 부분에 개인정보가 있으면 그대로 나가며, 기록에는 미검사 반출로 남습니다.</translation>
    </message>
    <message>
        <source>It is over the limit of {size} MB.</source>
        <translation>파일 크기가 한도({size}MB)를 넘습니다.</translation>
    </message>
    <message>
        <source>It is of a kind that cannot be read, or is locked, damaged or too long.</source>
        <translation>읽을 수 없는 형식이거나, 암호가 걸렸거나, 손상되었거나, 내용이 너무 깁니다.</translation>
    </message>
    <message>
        <source>Its text was checked, but it also has parts that cannot be read.</source>
        <translation>텍스트는 검사했지만 읽을 수 없는 부분이 들어 있습니다.</translation>
    </message>
    <message>
        <source>&amp;Upload unchecked</source>
        <translation>검사 없이 올리기(&amp;U)</translation>
    </message>
    <message>
        <source>Do not upload</source>
        <translation>올리지 않기</translation>
    </message>
</context>
<context>
    <name>UnreadPictureDialog</name>
    <message>
        <source>Unread picture – Hushgate</source>
        <translation>읽지 못한 그림 – Hushgate</translation>
    </message>
    <message>
        <source>Send this picture unchecked?</source>
        <translation>이 그림을 검사 없이 보낼까요?</translation>
    </message>
    <message>
        <source>Hushgate cannot read it, so any personal data in it would leave as it is. The log will record it as unread.</source>
        <translation>그림을 읽을 수 없어, 개인정보가 있다면 그대로 나갑니다. 기록에는 읽지 못한 것으로 남습니다.</translation>
    </message>
    <message>
        <source>Send &amp;unchecked</source>
        <translation>검사 없이 보내기(&amp;U)</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>취소</translation>
    </message>
</context>
<context>
    <name>ValueList</name>
    <message>
        <source>Mask</source>
        <translation>마스킹</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>유형</translation>
    </message>
    <message>
        <source>Leaves as</source>
        <translation>나갈 값</translation>
    </message>
    <message>
        <source>Why</source>
        <translation>이유</translation>
    </message>
    <message>
        <source>Clause withheld</source>
        <translation>절 전체 제외</translation>
    </message>
    <message>
        <source>Unmasked</source>
        <translation>그대로</translation>
    </message>
    <message>
        <source>Unmasked (false alarm)</source>
        <translation>그대로 (오탐)</translation>
    </message>
</context>
<context>
    <name>Views</name>
    <message>
        <source>Your text</source>
        <translation>원문</translation>
    </message>
    <message>
        <source>What will leave</source>
        <translation>나갈 내용</translation>
    </message>
    <message>
        <source>&amp;Text</source>
        <translation>텍스트(&amp;T)</translation>
    </message>
    <message>
        <source>Table &amp;{number}</source>
        <translation>표 &amp;{number}</translation>
    </message>
    <message>
        <source>Ta&amp;ble</source>
        <translation>표(&amp;B)</translation>
    </message>
    <message>
        <source>Pictu&amp;re</source>
        <translation>그림(&amp;R)</translation>
    </message>
    <message>
        <source>Pictu&amp;res</source>
        <translation>그림(&amp;R)</translation>
    </message>
</context>
<context>
    <name>WelcomeWindow</name>
    <message>
        <source>Welcome to Hushgate</source>
        <translation>Hushgate 시작하기</translation>
    </message>
    <message>
        <source>Keep personal data out of your prompts</source>
        <translation>프롬프트에서 개인정보를 지켜 드립니다</translation>
    </message>
    <message>
        <source>Hushgate works on this computer alone. Edit the sample to try it.</source>
        <translation>Hushgate는 이 컴퓨터 안에서만 동작합니다. 예문을 고쳐서 시험해 보세요.</translation>
    </message>
    <message>
        <source>Write a polite reply to Mr. David Kim (david.kim@acme.io). His card 4518-3207-6614-2093 was charged twice.</source>
        <translation>내 주민번호 901023-1234567, 박지훈 대리한테 010-4821-3307 로 문자 보내 줘</translation>
    </message>
    <message>
        <source>You copy</source>
        <translation>복사한 내용</translation>
    </message>
    <message>
        <source>The AI service gets</source>
        <translation>AI 서비스가 받는 내용</translation>
    </message>
    <message>
        <source>Copy as you always do. Hushgate waits quietly in the tray.</source>
        <translation>평소처럼 복사하세요. Hushgate는 트레이에서 조용히 기다립니다.</translation>
    </message>
    <message>
        <source>Copy the answer, and the real values come back in your other windows.</source>
        <translation>답변을 복사하면 다른 창에서는 원래 값으로 붙여넣어집니다.</translation>
    </message>
    <message>
        <source>Start at &amp;login</source>
        <translation>로그인할 때 시작(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Get started</source>
        <translation>시작하기(&amp;G)</translation>
    </message>
    <message>
        <source>Paste into an AI service, and it asks before anything personal goes in.</source>
        <translation>AI 서비스에 붙여넣으면, 개인정보가 들어가기 전에 먼저 확인합니다.</translation>
    </message>
    <message>
        <source>&amp;Next: your browser</source>
        <translation>다음: 브라우저(&amp;N)</translation>
    </message>
    <message>
        <source>Guard the chat page itself</source>
        <translation>채팅 페이지도 보호하세요</translation>
    </message>
    <message>
        <source>Without the browser extension, what you type into a chat and the files you attach are not checked. You can also set it up later, in Settings.</source>
        <translation>브라우저 확장 프로그램이 없으면 채팅에 직접 입력한 내용과 첨부 파일은 검사하지 않습니다. 나중에 설정에서 연결해도 됩니다.</translation>
    </message>
</context>
<context>
    <name>Writer</name>
    <message>
        <source>[Hushgate is holding your copy. Review it from the tray icon.]</source>
        <translation>[Hushgate가 복사한 내용을 보류하고 있습니다. 트레이 아이콘에서 검토하세요.]</translation>
    </message>
</context>
<context>
    <name>_Copyable</name>
    <message>
        <source>Copy</source>
        <translation>복사</translation>
    </message>
</context>
<context>
    <name>copies</name>
    <message>
        <source>It is not a file. For a whole folder, use `hushgate mask`.</source>
        <translation>파일이 아닙니다. 폴더 전체에는 `hushgate mask`를 쓰세요.</translation>
    </message>
    <message>
        <source>The folder is missing or read-only. Choose another one to save in.</source>
        <translation>폴더가 없거나 읽기 전용입니다. 다른 곳에 저장하세요.</translation>
    </message>
</context>
<context>
    <name>dropped_files</name>
    <message>
        <source>{path} would take this drop past {limit:,} characters. Use `hushgate mask` on it.</source>
        <translation>{path} 파일을 넣으면 {limit:,}자를 넘습니다. 이 파일에는 `hushgate mask`를 사용하세요.</translation>
    </message>
</context>
<context>
    <name>language</name>
    <message>
        <source>en</source>
        <extracomment>The code of this translation&apos;s language.</extracomment>
        <translation>ko</translation>
    </message>
</context>
<context>
    <name>names</name>
    <message>
        <source>Resident registration number</source>
        <translation>주민등록번호</translation>
    </message>
    <message>
        <source>Foreigner registration number</source>
        <translation>외국인등록번호</translation>
    </message>
    <message>
        <source>Passport number</source>
        <translation>여권번호</translation>
    </message>
    <message>
        <source>Driving licence number</source>
        <translation>운전면허번호</translation>
    </message>
    <message>
        <source>i-PIN</source>
        <translation>아이핀</translation>
    </message>
    <message>
        <source>Connecting information (CI)</source>
        <translation>연계정보(CI)</translation>
    </message>
    <message>
        <source>Social security number</source>
        <translation>사회보장번호</translation>
    </message>
    <message>
        <source>Identity or tax number</source>
        <translation>신분·납세자 번호</translation>
    </message>
    <message>
        <source>Foreign identity number</source>
        <translation>해외 신분증 번호</translation>
    </message>
    <message>
        <source>Card number</source>
        <translation>카드번호</translation>
    </message>
    <message>
        <source>Virtual card number</source>
        <translation>가상 카드번호</translation>
    </message>
    <message>
        <source>Card expiry date</source>
        <translation>카드 유효기간</translation>
    </message>
    <message>
        <source>Card security code</source>
        <translation>카드 보안코드</translation>
    </message>
    <message>
        <source>Bank account number</source>
        <translation>계좌번호</translation>
    </message>
    <message>
        <source>Password</source>
        <translation>비밀번호</translation>
    </message>
    <message>
        <source>Key or token</source>
        <translation>키·토큰</translation>
    </message>
    <message>
        <source>One-time code</source>
        <translation>일회용 인증번호</translation>
    </message>
    <message>
        <source>Secret</source>
        <translation>비밀 값</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>이름</translation>
    </message>
    <message>
        <source>E-mail address</source>
        <translation>이메일 주소</translation>
    </message>
    <message>
        <source>Phone number</source>
        <translation>전화번호</translation>
    </message>
    <message>
        <source>Business phone number</source>
        <translation>업무용 전화번호</translation>
    </message>
    <message>
        <source>Short phone number</source>
        <translation>단축 전화번호</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>주소</translation>
    </message>
    <message>
        <source>Postal code</source>
        <translation>우편번호</translation>
    </message>
    <message>
        <source>Date of birth</source>
        <translation>생년월일</translation>
    </message>
    <message>
        <source>Age</source>
        <translation>나이</translation>
    </message>
    <message>
        <source>Gender</source>
        <translation>성별</translation>
    </message>
    <message>
        <source>Employee number</source>
        <translation>사번</translation>
    </message>
    <message>
        <source>Member number</source>
        <translation>회원번호</translation>
    </message>
    <message>
        <source>Student number</source>
        <translation>학번</translation>
    </message>
    <message>
        <source>Patient number</source>
        <translation>환자번호</translation>
    </message>
    <message>
        <source>Personal number</source>
        <translation>개인 식별번호</translation>
    </message>
    <message>
        <source>User name</source>
        <translation>사용자 아이디</translation>
    </message>
    <message>
        <source>Personal link</source>
        <translation>개인 링크</translation>
    </message>
    <message>
        <source>IP address</source>
        <translation>IP 주소</translation>
    </message>
    <message>
        <source>MAC address</source>
        <translation>MAC 주소</translation>
    </message>
    <message>
        <source>IMEI</source>
        <translation>IMEI</translation>
    </message>
    <message>
        <source>Device identifier</source>
        <translation>기기 식별자</translation>
    </message>
    <message>
        <source>Number plate</source>
        <translation>차량번호</translation>
    </message>
    <message>
        <source>Business registration number</source>
        <translation>사업자등록번호</translation>
    </message>
    <message>
        <source>Payment approval number</source>
        <translation>결제 승인번호</translation>
    </message>
    <message>
        <source>Home town</source>
        <translation>거주지·고향</translation>
    </message>
    <message>
        <source>Employer</source>
        <translation>직장</translation>
    </message>
    <message>
        <source>Medication</source>
        <translation>복용 약</translation>
    </message>
    <message>
        <source>Health condition</source>
        <translation>건강 상태</translation>
    </message>
    <message>
        <source>Date</source>
        <translation>날짜</translation>
    </message>
    <message>
        <source>Network port</source>
        <translation>네트워크 포트</translation>
    </message>
    <message>
        <source>Organisation</source>
        <translation>기관·단체</translation>
    </message>
    <message>
        <source>Place</source>
        <translation>장소</translation>
    </message>
    <message>
        <source>Public link</source>
        <translation>공개 링크</translation>
    </message>
    <message>
        <source>Your own choice</source>
        <translation>직접 지정</translation>
    </message>
    <message>
        <source>Tier 1</source>
        <translation>1등급</translation>
    </message>
    <message>
        <source>Tier 2</source>
        <translation>2등급</translation>
    </message>
    <message>
        <source>Tier 3</source>
        <translation>3등급</translation>
    </message>
    <message>
        <source>Tier 4</source>
        <translation>4등급</translation>
    </message>
    <message>
        <source>Not personal</source>
        <translation>개인정보 아님</translation>
    </message>
    <message>
        <source>Send</source>
        <translation>전송</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>검토</translation>
    </message>
    <message>
        <source>Block</source>
        <translation>차단</translation>
    </message>
</context>
<context>
    <name>news</name>
    <message>
        <source>Your copy is held. Choose Review clipboard in the tray&apos;s menu, or press its hotkey.</source>
        <translation>복사한 내용을 보류했습니다. 트레이 메뉴의 ‘클립보드 검토’나 그 단축키를 누르세요.</translation>
    </message>
    <message>
        <source>The program that you copied from did not answer. Copy it again.</source>
        <translation>복사한 프로그램이 응답하지 않았습니다. 다시 복사하세요.</translation>
    </message>
    <message>
        <source>This copy is marked as a secret, so it is kept from this window.</source>
        <translation>비밀로 표시된 내용이어서 이 창에는 붙여넣을 수 없습니다.</translation>
    </message>
    <message>
        <source>A copy that is marked as a secret is left as it is. Mind where you paste it.</source>
        <translation>비밀로 표시된 내용은 그대로 둡니다. 붙여넣을 곳을 확인하세요.</translation>
    </message>
    <message>
        <source>Personal data in your copy was masked.</source>
        <translation>복사한 내용의 개인정보를 마스킹했습니다.</translation>
    </message>
    <message>
        <source>The real values are back on the clipboard.</source>
        <translation>클립보드에 원래 값을 복원했습니다.</translation>
    </message>
    <message>
        <source>The real values come back when you leave this window.</source>
        <translation>이 창을 벗어나면 원래 값이 복원됩니다.</translation>
    </message>
    <message>
        <source>The clipboard holds nothing to restore.</source>
        <translation>클립보드에 복원할 내용이 없습니다.</translation>
    </message>
    <message>
        <source>Your copy is ready. Paste it again.</source>
        <translation>준비되었습니다. 다시 붙여넣으세요.</translation>
    </message>
    <message>
        <source>Your picture is held. Paste it, or choose Review clipboard in the tray&apos;s menu.</source>
        <translation>복사한 그림을 보류했습니다. 붙여넣거나 트레이 메뉴에서 클립보드 검토를 고르세요.</translation>
    </message>
    <message>
        <source>Reading your picture. The review opens in a moment.</source>
        <translation>그림을 읽고 있습니다. 곧 검토 창이 열립니다.</translation>
    </message>
    <message>
        <source>A copied file is not checked. Make a masked copy of it from the tray&apos;s menu.</source>
        <translation>복사한 파일은 검사하지 않습니다. 트레이 메뉴에서 마스킹한 사본을 만드세요.</translation>
    </message>
    <message>
        <source>The clipboard holds no text or picture to review.</source>
        <translation>클립보드에 검토할 텍스트나 그림이 없습니다.</translation>
    </message>
</context>
<context>
    <name>placeholders</name>
    <message>
        <source>One placeholder is unknown here or has expired, and was left as it is.</source>
        <translation>자리표시자 1개는 이 컴퓨터에 없거나 만료되어 그대로 두었습니다.</translation>
    </message>
    <message>
        <source>{} placeholders are unknown here or have expired, and were left as they are.</source>
        <translation>자리표시자 {}개는 이 컴퓨터에 없거나 만료되어 그대로 두었습니다.</translation>
    </message>
</context>
<context>
    <name>reasons</name>
    <message>
        <source>it has this kind&apos;s layout</source>
        <translation>이 유형의 형식과 일치합니다</translation>
    </message>
    <message>
        <source>it has this kind&apos;s layout and passes its check</source>
        <translation>형식이 일치하고 검증도 통과합니다</translation>
    </message>
    <message>
        <source>it has the shape, and follows a cue</source>
        <translation>단서가 되는 말 뒤에 있고 형식이 맞습니다</translation>
    </message>
    <message>
        <source>it has the shape, under that column header</source>
        <translation>해당 열 제목 아래에 있고 형식이 맞습니다</translation>
    </message>
    <message>
        <source>it stands under that header or key</source>
        <translation>해당 열 제목이나 키의 값입니다</translation>
    </message>
    <message>
        <source>it has the parts of a street address</source>
        <translation>주소의 구성 요소를 갖추고 있습니다</translation>
    </message>
    <message>
        <source>it has the form of {}</source>
        <translation>알려진 형식입니다: {}</translation>
    </message>
    <message>
        <source>it is a private key</source>
        <translation>개인 키입니다</translation>
    </message>
    <message>
        <source>it is the password of a connection string</source>
        <translation>연결 문자열의 비밀번호입니다</translation>
    </message>
    <message>
        <source>it is an authorisation header&apos;s value</source>
        <translation>인증 헤더의 값입니다</translation>
    </message>
    <message>
        <source>it is a command&apos;s password</source>
        <translation>명령에 쓰인 비밀번호입니다</translation>
    </message>
    <message>
        <source>it is assigned to a secret&apos;s name</source>
        <translation>비밀 값을 뜻하는 이름에 지정되어 있습니다</translation>
    </message>
    <message>
        <source>it is an address with @ or . spelled out</source>
        <translation>@ 또는 .을 풀어 쓴 주소입니다</translation>
    </message>
    <message>
        <source>it is a number spelled out</source>
        <translation>글자로 풀어 쓴 번호입니다</translation>
    </message>
    <message>
        <source>it has the shape, in a text that speaks of a CI</source>
        <translation>CI를 언급한 글에 있고 형태가 맞습니다</translation>
    </message>
    <message>
        <source>it is a public number, given as one to call</source>
        <translation>전화를 걸도록 안내한 공개 번호입니다</translation>
    </message>
    <message>
        <source>it names someone&apos;s home folder</source>
        <translation>사용자의 홈 폴더 이름입니다</translation>
    </message>
    <message>
        <source>it is a name in a form&apos;s field</source>
        <translation>양식의 이름 칸에 있습니다</translation>
    </message>
    <message>
        <source>it is a wallet&apos;s recovery phrase</source>
        <translation>지갑의 복구 문구입니다</translation>
    </message>
    <message>
        <source>it points at a person or carries an identifier</source>
        <translation>특정인을 가리키거나 식별자를 담고 있습니다</translation>
    </message>
    <message>
        <source>the model read it so in its context</source>
        <translation>모델이 문맥을 보고 판단했습니다</translation>
    </message>
    <message>
        <source>it looks personal, though its kind is unsure</source>
        <translation>유형은 불확실하지만 개인정보로 보입니다</translation>
    </message>
    <message>
        <source>it is spoken of as a public figure</source>
        <translation>공인으로 언급되었습니다</translation>
    </message>
    <message>
        <source>the same value was found elsewhere</source>
        <translation>같은 값이 다른 곳에서 발견되었습니다</translation>
    </message>
    <message>
        <source>the same value is masked elsewhere</source>
        <translation>같은 값을 다른 곳에서 마스킹합니다</translation>
    </message>
    <message>
        <source>it matches your pattern {}</source>
        <translation>내 패턴 {}번과 일치합니다</translation>
    </message>
    <message>
        <source>it is one of your terms</source>
        <translation>내 용어에 등록되어 있습니다</translation>
    </message>
    <message>
        <source>you chose to mask it</source>
        <translation>직접 선택했습니다</translation>
    </message>
    <message>
        <source>the other cells of its column are of this kind</source>
        <translation>같은 열의 다른 칸들이 이 종류입니다</translation>
    </message>
    <message>
        <source>you masked this value before</source>
        <translation>전에 가린 적이 있는 값입니다</translation>
    </message>
    <message>
        <source>it looks like this kind, but may be something else</source>
        <translation>이 종류로 보이지만 다른 값일 수도 있습니다</translation>
    </message>
    <message>
        <source>it is a setting&apos;s value, and looks random</source>
        <translation>설정 값인데 무작위 문자열로 보입니다</translation>
    </message>
    <message>
        <source>it stands where a secret goes</source>
        <translation>비밀 값이 들어가는 자리에 있습니다</translation>
    </message>
    <message>
        <source>it answers a question that asks for this kind</source>
        <translation>이 종류를 묻는 질문에 대한 답입니다</translation>
    </message>
    <message>
        <source>it is a name in a file&apos;s name</source>
        <translation>파일 이름에 들어 있는 이름입니다</translation>
    </message>
    <message>
        <source>it stands where a login name goes</source>
        <translation>로그인 이름이 들어가는 자리에 있습니다</translation>
    </message>
    <message>
        <source>the words around it say so</source>
        <translation>앞뒤 표현으로 알 수 있습니다</translation>
    </message>
    <message>
        <source>it looks like an example or a default, but stands beside personal data</source>
        <translation>예시나 기본값으로 보이지만 개인정보와 함께 있습니다</translation>
    </message>
    <message>
        <source>it is a name in a mail header</source>
        <translation>메일 머리글에 있는 이름입니다</translation>
    </message>
</context>
<context>
    <name>routing</name>
    <message>
        <source>Last answer: the device tier</source>
        <translation>최근 응답: 기기 계층</translation>
    </message>
    <message>
        <source>Last answer: the private tier</source>
        <translation>최근 응답: 프라이빗 계층</translation>
    </message>
    <message>
        <source>Last answer: the external tier</source>
        <translation>최근 응답: 외부 계층</translation>
    </message>
    <message>
        <source>It is the only tier</source>
        <translation>설정된 계층이 하나뿐입니다</translation>
    </message>
    <message>
        <source>Chosen by what a better model would gain</source>
        <translation>더 나은 모델로 얻을 이득에 따라 골랐습니다</translation>
    </message>
    <message>
        <source>The request held a blocked value</source>
        <translation>요청에 차단 대상 값이 있었습니다</translation>
    </message>
    <message>
        <source>The request was worth its share of the ration</source>
        <translation>할당량을 쓸 만한 요청이었습니다</translation>
    </message>
    <message>
        <source>The ration is being saved for later</source>
        <translation>나중을 위해 할당량을 아끼고 있습니다</translation>
    </message>
    <message>
        <source>The ration has no room for it</source>
        <translation>남은 할당량이 부족합니다</translation>
    </message>
    <message>
        <source>The paid cap has no room for it</source>
        <translation>남은 유료 한도가 부족합니다</translation>
    </message>
    <message>
        <source>The device tier did not answer</source>
        <translation>기기 계층이 응답하지 않았습니다</translation>
    </message>
    <message>
        <source>The private tier did not answer</source>
        <translation>프라이빗 계층이 응답하지 않았습니다</translation>
    </message>
    <message>
        <source>The external tier did not answer</source>
        <translation>외부 계층이 응답하지 않았습니다</translation>
    </message>
    <message>
        <source>No tier could answer the last request</source>
        <translation>최근 요청에 응답할 수 있는 계층이 없었습니다</translation>
    </message>
    <message>
        <source>Ration left today: {tokens:,} tokens</source>
        <translation>오늘 남은 할당량: {tokens:,}토큰</translation>
    </message>
    <message>
        <source>Paid cap left today: {tokens:,} tokens</source>
        <translation>오늘 남은 유료 한도: {tokens:,}토큰</translation>
    </message>
</context>
</TS>
