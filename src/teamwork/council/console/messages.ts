// The words of the council's pages.

import { type Catalogue, formatCount, type Message } from '../../../platform/messages.ts';
import type { DecisionStatus, VotingModel } from '../../../seal/decision.ts';
import type { StateLabels } from '../../board/console/messages.ts';

export const messages = {
  council: { en: 'Council', th: 'สภา' },
  ofTeam: (team: string) => ({ en: `Council: ${team}`, th: `สภา: ${team}` }),
  allTeams: { en: 'All teams', th: 'ทุกทีม' },
  lead: {
    en: 'What your agents decided together, and who disagreed.',
    th: 'เรื่องที่ผู้ช่วยตัดสินใจร่วมกัน และใครที่เห็นต่าง',
  },
  status: { en: 'Status', th: 'สถานะ' },
  all: { en: 'All', th: 'ทั้งหมด' },
  open: { en: 'Open', th: 'ยังเปิดอยู่' },
  resolved: { en: 'Resolved', th: 'ได้ข้อสรุป' },
  abandoned: { en: 'Abandoned', th: 'ตกไป' },
  noneWith: (status: string) => ({ en: `No decision is ${status}`, th: 'ไม่มีมติในสถานะนี้' }),
  none: { en: 'No decisions yet', th: 'ยังไม่มีมติ' },
  askAssistant: {
    en: 'Ask an assistant to put a question to its team.',
    th: 'ขอให้ผู้ช่วยเสนอคำถามต่อทีมของตนได้เลย',
  },
  makeTeam: {
    en: 'List some agents under teams in the settings, and give them the toolset council. Then ask an assistant to put a question to its team.',
    th: 'ใส่ชื่อผู้ช่วยไว้ใต้ “teams” ในการตั้งค่า และให้ชุดเครื่องมือ “council” จากนั้นขอให้ผู้ช่วยเสนอคำถามต่อทีม',
  },
  older: { en: 'Older decisions', th: 'มติที่เก่ากว่า' },
  dissentFrom: (names: string) => ({ en: `dissent from ${names}`, th: `${names} เห็นต่าง` }),
  yetToVote: (names: string) => ({ en: `Yet to vote: ${names}`, th: `ยังไม่ลงคะแนน: ${names}` }),
  didNotVote: (names: string) => ({ en: `Did not vote: ${names}`, th: `ไม่ได้ลงคะแนน: ${names}` }),
  abstainers: (names: string) => ({ en: `Abstained: ${names}`, th: `งดออกเสียง: ${names}` }),
  binding: { en: 'binding', th: 'มีผลผูกพัน' },
  advisory: { en: 'advisory', th: 'ข้อเสนอแนะ' },
  closedAt: { en: 'closed', th: 'ปิด' },
  closesAt: { en: 'closes', th: 'จะปิด' },
  tampered: { en: 'Tampered', th: 'ถูกแก้ไข' },
  withheld: {
    en: 'Its record was changed outside waxbell, and is withheld.',
    th: 'บันทึกถูกแก้ไขจากนอก waxbell จึงถูกระงับไว้',
  },
  teams: { en: 'Teams', th: 'ทีม' },
  team: { en: 'Team', th: 'ทีม' },
  members: { en: 'Members', th: 'สมาชิก' },
  quorum: { en: 'Quorum', th: 'องค์ประชุม' },
  deadline: { en: 'Deadline', th: 'กำหนดปิด' },
  weighted: (name: string, weight = 1) => ({
    en: `${name} (weight ${weight})`,
    th: `${name} (น้ำหนัก ${weight})`,
  }),
  outOf: (count: number, all: number) => ({ en: `${count} of ${all}`, th: `${count} จาก ${all}` }),
  atLeast: (minutes: number) => ({ en: `at least ${minutes} min`, th: `อย่างน้อย ${minutes} นาที` }),

  proposedBy: (binding: boolean, proposer: string, team: string) => ({
    en: `${binding ? 'Binding' : 'Advisory'}, proposed by ${proposer} to ${team}`,
    th: `${binding ? 'มีผลผูกพัน' : 'ข้อเสนอแนะ'} ${proposer} เสนอต่อทีม ${team}`,
  }),
  supersededBy: { en: 'Superseded by', th: 'ถูกแทนที่โดย' },
  mayBeSuperseded: { en: 'There is a proposal to supersede it:', th: 'มีข้อเสนอให้ใช้แทนมตินี้:' },
  restored: {
    en: 'The database was restored while this was open, so votes may have been lost.',
    th: 'มีการกู้คืนฐานข้อมูลระหว่างเปิดลงคะแนน คะแนนบางส่วนจึงอาจสูญหาย',
  },
  outcome: { en: 'Outcome', th: 'ผลการลงคะแนน' },
  standing: { en: 'As the votes stand', th: 'คะแนนขณะนี้' },
  evidence: { en: 'Evidence', th: 'หลักฐาน' },
  evidenceNote: { en: 'As given. The relay has opened none of it.', th: 'ตามที่ผู้ช่วยให้มา รีเลย์ไม่ได้เปิดดู' },
  itsTask: { en: 'Its task', th: 'งานจากมตินี้' },
  taskWithheld: { en: 'Its task is missing or withheld.', th: 'ไม่พบงานของมตินี้ หรืองานถูกระงับไว้' },
  needsPlan: (agent: string) => ({
    en: `${agent} is to submit a plan, for you to approve.`,
    th: `รอ ${agent} เสนอแผนให้คุณอนุมัติ`,
  }),
  needsWork: (agent: string) => ({
    en: `Its plan is approved, and ${agent} is to finish it.`,
    th: `อนุมัติแผนแล้ว รอ ${agent} ทำให้เสร็จ`,
  }),
  onlyAdvice: { en: 'It is advice, and changed nothing.', th: 'มตินี้เป็นเพียงข้อเสนอแนะ จึงไม่มีอะไรเปลี่ยนแปลง' },
  nothingDecided: {
    en: 'No option had won at the deadline, so nothing was decided.',
    th: 'เมื่อครบกำหนดยังไม่มีตัวเลือกใดชนะ จึงไม่มีข้อสรุป',
  },
  mayChange: { en: 'Votes may still change. The deadline is', th: 'คะแนนยังเปลี่ยนได้ กำหนดปิด' },
  dissent: { en: 'Dissent', th: 'ความเห็นต่าง' },
  votedFor: { en: 'for', th: 'เลือก' },
  noReason: { en: 'It gave no reason.', th: 'ไม่ได้ให้เหตุผล' },
  model: { en: 'Model', th: 'วิธีนับคะแนน' },
  withQuorum: (model: Message, quorum: number) => ({
    en: `${model.en}, with a quorum of ${quorum}`,
    th: `${model.th} องค์ประชุม ${quorum}`,
  }),
  participants: { en: 'Participants', th: 'ผู้ร่วมลงคะแนน' },
  supersedes: { en: 'Supersedes', th: 'ใช้แทนมติ' },
  proposed: { en: 'Proposed', th: 'เสนอเมื่อ' },
  closed: { en: 'Closed', th: 'ปิดเมื่อ' },
  id: { en: 'Id', th: 'รหัส' },
  recount: { en: 'Recount', th: 'นับใหม่' },
  record: { en: 'The record', th: 'บันทึก' },
  signed: { en: 'Signed by the relay', th: 'รีเลย์ลงนามแล้ว' },

  won: { en: 'Won', th: 'ชนะ' },
  weight: (total: number) => ({ en: `weight ${total}`, th: `น้ำหนัก ${total}` }),
  votes: (total: number) => ({ en: `${formatCount(total, 'vote')}`, th: `${total} เสียง` }),
  firstAndFinal: { en: 'First and final votes', th: 'คะแนนครั้งแรกและครั้งสุดท้าย' },
  independent: {
    en: "Each first vote was cast before its member could see the others'.",
    th: 'สมาชิกลงคะแนนครั้งแรกก่อนจะเห็นคะแนนของผู้อื่น',
  },
  member: { en: 'Member', th: 'สมาชิก' },
  first: { en: 'First', th: 'ครั้งแรก' },
  final: { en: 'Final', th: 'ครั้งสุดท้าย' },
  changed: { en: 'Changed', th: 'เปลี่ยนใจ' },
  overTime: { en: 'Votes over time', th: 'ลำดับการลงคะแนน' },
  nobodyVoted: { en: 'Nobody has voted.', th: 'ยังไม่มีใครลงคะแนน' },
  countsInOrder: { en: 'Counts are in the order of the options.', th: 'ตัวเลขเรียงตามลำดับของตัวเลือก' },
  abstained: { en: 'abstained', th: 'งดออกเสียง' },
  changedLater: { en: 'Changed later', th: 'เปลี่ยนภายหลัง' },
  discussion: { en: 'Discussion', th: 'การอภิปราย' },
  nobodySpoke: { en: 'Nobody has spoken.', th: 'ยังไม่มีใครอภิปราย' },
  turns: (count: number) => ({ en: `${formatCount(count, 'turn')}`, th: `${count} ครั้ง` }),
  pages: { en: 'Pages of the discussion', th: 'หน้าของการอภิปราย' },
  page: (number: string) => ({ en: `Page ${number}`, th: `หน้า ${number}` }),
  deleted: (speaker: string) => ({
    en: `A letter of this turn by ${speaker} was deleted outside waxbell.`,
    th: `จดหมายในการอภิปรายครั้งนี้ของ ${speaker} ถูกลบจากนอก waxbell`,
  }),
} satisfies Catalogue;

export const STATUS_LABELS: StateLabels<DecisionStatus> = {
  proposed: [{ en: 'Proposed', th: 'เสนอแล้ว' }, 'warn'],
  discussing: [{ en: 'Discussing', th: 'กำลังอภิปราย' }, 'warn'],
  voting: [{ en: 'Voting', th: 'กำลังลงคะแนน' }, 'warn'],
  resolved: [{ en: 'Resolved', th: 'ได้ข้อสรุป' }, 'good'],
  abandoned: [{ en: 'Abandoned', th: 'ตกไป' }, 'calm'],
};

export const MODEL_LABELS: Record<VotingModel, Message> = {
  'simple-majority': { en: 'simple-majority', th: 'เสียงข้างมาก' },
  weighted: { en: 'weighted', th: 'ถ่วงน้ำหนัก' },
  consensus: { en: 'consensus', th: 'ฉันทามติ' },
  sangha: { en: 'sangha', th: 'มติสงฆ์' },
};
